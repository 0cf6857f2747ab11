"""Each language reaches the right people. `test_translations.py` checks the files themselves."""

import pytest

from bot import i18n
from bot.games.rules import moves, variants
from engine import new_game
from engine.records import read_record
from tests.screen import alt, labels, private, text


async def test_private_replies_follow_discord_unless_settings_override_it(club):
    with club.locale("ja"):
        assert "進行中の対局はありません" in private(await club.slash(club.alice, "games"))
        await club.slash(club.alice, "settings", language="en")
        assert "no game going" in private(await club.slash(club.alice, "games"))
    assert "言語：**日本語**" in private(await club.slash(club.bob, "settings", language="ja"))
    assert "「穴の数」" in private(await club.slash(club.bob, "challenge", pits=7))
    with club.locale("de"):
        assert "Your settings" in private(await club.slash(club.bob, "settings", language="auto"))


async def test_shared_messages_follow_the_server_or_else_whoever_began_the_game(club):
    await club.slash(club.alice, "settings", language="ja")
    table = await club.start()
    await table.play("CF")
    assert "**bob**の番です" in text(table.board) and "その他" in labels(table.board)
    assert alt(table.board).startswith("マンカラの盤。")
    assert "North: a" in private(await club.bob.click(await table.more(club.bob), label="Text"))

    await club.slash(club.manager, "server", language="en")
    assert "to move" in text((await club.start()).board)
    assert "leaderboard" in text(await club.ask(club.alice, "leaderboard"))


@pytest.mark.parametrize("locale", ["es-ES", "es-419"])
def test_both_of_discords_spanishes_get_ours(locale):
    assert i18n.closest(locale) == "es"


async def test_kazakh_is_offered_once_to_a_russian_speaker_who_plays_togyzkumalak(club):
    async def offers(player):
        result = await club.slash(player, "games")
        return [each for each in result.followups if "Қазақша" in labels(each)]

    await club.start(club.alice, club.carol, variant="oware")
    await club.start(variant="togyzkumalak")
    assert not await offers(club.alice)
    with club.locale("ru"):
        assert not await offers(club.carol)
        (offer,) = await offers(club.alice)
        assert offer.flags.ephemeral and len(set(text(offer).splitlines())) == 2
        await club.restart()
        assert not await offers(club.alice)
        await club.alice.click(offer, label="Қазақша")
    chosen = club.sql("SELECT user_id, language FROM preferences WHERE language IS NOT NULL")
    assert chosen == [(club.alice.id, "kk")]


LOCAL_NAMES = {
    "oware": "awalé|AWALE|Awélé|awele|wari|Ayo|WARİ|warı",
    "togyzkumalak": "тоғызқұмалақ|ТОҒЫЗ ҚҰМАЛАҚ|тогызкумалак|Тогуз коргоол|Toğızqumalaq",
    "bestemshe": "Бестемше|BESTEMŞE",
    "kalah": "калах",
    "mangala": "Мангала|MANGALA",
    "congkak": "congklak|Dakon",
    "walak-pussa": "Walak pussa",
}


@pytest.mark.parametrize(("game", "names"), LOCAL_NAMES.items())
def test_a_game_is_found_by_its_local_names(game, names):
    for name in names.split("|"):
        assert variants.compose(name) == variants.compose(variants.plain_choice(game)), name
        assert variants.plain_choice(game) in variants.suggestions(name, fair_starts=True), name
        assert game in variants.suggestions(name, fair_starts=False), name
        assert read_record(f'[Variant "{name}"]\n\n*').game.rules.name == game, name


def test_a_pit_may_be_typed_as_a_letter_that_looks_like_its_own():
    kalah, togyz = new_game("kalah"), new_game("togyzkumalak")
    assert [moves.as_typed(kalah, typed) for typed in "АвСеБ"] == [*"ABCE", "Б"]
    assert [moves.as_typed(togyz, typed) for typed in ("Н", "і", "İ", "ı", "№ 7")] == [*"HIIIG"]
