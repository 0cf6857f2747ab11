"""Togyzkumalak, Bestemshe and Mangala, as their own players know them."""

import re

import pytest

from bot.computer.views import claims
from bot.games.rules.alerts import ALERT_AFTER
from bot.games.rules.variants import NAMES
from bot.games.views import narration, position, rulebook, why
from bot.learning.views import guide
from engine import Side, new_game
from engine.advice import reason
from engine.records import read_record
from tests.games import random_game
from tests.screen import alt, answer, buttons, custom_id, enabled, labels, private, text

TOGYZ = "togyzkumalak"
LETTER = re.compile(r"\b[B-Hb-i]\b(?<!'s)|\*\*[Aa]\*\*")


def rows(message):
    found = [part["components"] for part in message.components if part["type"] == 1]
    return [[button["label"] for button in row] for row in found]


@pytest.mark.parametrize(
    ("rules", "start", "pit", "story", "brief"),
    [
        (
            TOGYZ,
            None,
            "G",
            "S sowed #7: 8 seeds, with one left behind. The last seed made 10 in N's #6, an even",
            "S sowed #7, made an even number and captured 10 seeds.",
        ),
        (
            TOGYZ,
            "1,1,1,1,1,1,1,1,1/2,1,1,1,1,1,1,1,1 70-70 s",
            "I",
            "S sowed #9: 1 seed. The last seed made 3 in N's #1, so they are won, and the pit is "
            "now S's tuzdyk.",
            "made a three in the other row's #1 and won that pit as a tuzdyk.",
        ),
        (
            TOGYZ,
            "3,t,1,1,1,1,1,1,1/1,1,1,1,1,1,1,1,1 62-81 s",
            "A",
            "N's tuzdyk took 1 seed. N had won more than half the seeds.",
            "S sowed #1. N's tuzdyk took 1 seed. N had won more",
        ),
        (TOGYZ, "1,1,1,1,1,1,1,1,1/2,t,1,1,1,1,1,1,1 70-70 s", "I", "only one tuzdyk", "#9."),
        (TOGYZ, "1,1,1,1,1,1,1,1,10/1,1,1,1,1,1,1,1,2 60-60 s", "I", "last pit cannot", "#9."),
        (TOGYZ, "t,1,1,1,1,1,1,1,1/2,1,1,1,1,1,1,1,1 70-70 s", "I", "the same number", "#9."),
        (
            "mangala",
            "2,0,0,0,0,1/1,0,0,0,0,0 20-24 n",
            "a",
            "N sowed a: 1 seed. The last seed fell in their own b.",
            "N sowed a.",
        ),
        (
            "mangala",
            "0,0,0,0,0,1/1,0,0,8,0,4 14-20 s",
            "F",
            "S's row ran empty. The empty row's owner takes what is left in the other: 13 seeds",
            "13 seeds to S.",
        ),
    ],
)
def test_each_capture_and_tuzdyk_is_told_with_its_reason(rules, start, pit, story, brief):
    game = new_game(rules, start).play(pit)
    assert story in narration.story([game.last_move], "SN", game.rules)
    assert brief in narration.brief([game.last_move], "SN", game.rules)


def test_why_gives_the_rule_of_a_tuzdyk_and_bestemshe_has_none():
    setting = {"players": "SN", "style": "text", "bottom": Side.SOUTH, "asked": (1, 1, 1)}

    def last_page(rules, start):
        game = new_game(rules, start)
        game = game.play(game.rules.pits)
        return why.page(game.rules, [game.last_move], 9, **setting).parts[-2]

    assert rulebook.TUZDYK in last_page(TOGYZ, "1,1,1,1,1,1,1,1,1/2,1,1,1,1,1,1,1,1 70-70 s")
    assert "tuzdyk" not in last_page("bestemshe", "1,1,1,1,1/2,1,1,1,1 19-20 s")


def test_the_text_board_keeps_numbers_apart_from_counts():
    game = new_game(TOGYZ, "4,9,t,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9 9-9 s")
    said = position.text_board(game).replace("\u00a0", " ")
    assert "South: #1 has 4, #2 has 9, #3 is North's tuzdyk," in said
    assert "South's #1 faces North's #9." in said


@pytest.mark.parametrize(
    ("variant", "says"),
    [(TOGYZ, "82 seeds win"), ("bestemshe", "26 seeds win"), ("mangala", "takes the other row")],
)
def test_the_rules_card(variant, says):
    said = "".join(part for part in guide.rules(variant, "still").parts if isinstance(part, str))
    assert says in said and "One seed stays behind" in said and "even number" in said
    assert ("tuzdyk" in said) == (variant == TOGYZ)


async def test_pits_are_played_by_number_and_stored_by_letter(club):
    table = await club.start(variant=TOGYZ)
    assert rows(table.board)[:3] == [[f"#{n + i} · 9" for i in range(3)] for n in (1, 4, 7)]
    assert custom_id(table.board, "#7").endswith(":G")
    await club.slash(club.alice, "move", pit="7")
    assert "sowed #7, made an even number" in text(table.board)
    assert labels(table.board)[0] == "#9 · 9" and "#6\u00a0has\u00a00" in alt(table.board)
    assert "North's #6" in alt(table.board)
    card = answer(await club.bob.click(table.board, label="Why?"))
    assert "lifted 8 seeds from their own #7" in text(card)
    assert "makes an even number" in text(card) and "tuzdyk" not in text(card)

    assert "can't play #6. It is empty." in private(await club.slash(club.bob, "move", pit="6"))
    refused = private(await club.slash(club.bob, "move", pit="10"))
    assert "not a pit. You can play #1, #2, #3, #4, #5, #7" in refused
    await club.slash(club.bob, "move", pit="#9")
    with club.locale("ja"):
        await club.slash(club.alice, "move", pit="１番")
    assert table["moves"] == "GiA"


async def test_a_number_is_suggested_and_finds_the_games_that_it_suits(club):
    tables = [await club.start(variant="bestemshe")]
    offered = await club.alice.autocomplete(club.channel, "move", "pit", "3")
    assert [each["name"].partition(" · Game")[0] for each in offered] == ["#3 · 5"]
    tables += [await club.start(variant=variant) for variant in (TOGYZ, "kalah")]
    asked = await club.ask(club.alice, "move", pit="3")
    assert sorted(labels(asked)) == [f"Sow #3 in game {table.id}" for table in tables[:2]]
    assert all(each["custom_id"].endswith(":C") for each in buttons(asked))


async def test_a_tuzdyk_cannot_be_played_and_the_alert_tells_of_it(club):
    games = random_game(TOGYZ, 1)
    won = next(n for n, game in enumerate(games) if game.position.tuzdyks)
    table = await club.start(variant=TOGYZ)
    await table.jump_to(games[won - 1])
    await table.press(games[won].moves[-1])
    number = games[won].last_move.landing % 9 + 1
    assert f"#{number} · ×" in [b["label"] for b in buttons(table.board) if not enabled(b)]
    assert "opponent's tuzdyk" in private(await club.slash(table.mover, "move", pit=str(number)))
    await club.env.advance_time(ALERT_AFTER + 1)
    assert re.search(r"sowed #\d, made a three", text(club.pings(table.mover)[-1]))


async def test_nine_pits_fit_a_challenge_which_is_a_plain_message(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, variant=TOGYZ)
    assert offer.content and [len(row) for row in rows(offer)[1:]] == [3, 3, 3]


async def test_hints_reviews_and_the_study_board_use_numbers(club, quick_coaching):
    table = await club.play(variant="bestemshe")
    await table.press("A")
    asked = await club.ask(club.alice, "hint")
    await club.alice.click(asked, label=labels(asked)[0])
    assert re.search(r"Try \*\*#\d\*\*", text(asked)) and not LETTER.search(text(asked))
    await table.resign(club.alice)
    review = answer(await club.alice.click(table.board, label="Review"))
    study = await club.ask(club.alice, "analyse", variant="bestemshe", moves="C")
    assert "#5 · 5" in labels(study) and "**#5**" in text(study)
    assert not LETTER.search(text(review) + text(study).split("Position:")[0])


async def test_a_profile_has_a_button_for_every_other_game(club):
    for variant in NAMES:
        await club.win(club.alice, club.join(variant), variant=variant)
    card = await club.ask(club.alice, "profile")
    assert len(set(labels(card)) & set(NAMES.values())) == len(NAMES) - 1


async def test_export_keeps_letters_and_offers_their_own_notation(club):
    table = await club.start(variant=TOGYZ)
    await table.play("Gi")
    ours = await club.ask(club.alice, "export")
    assert b"1.G 2.i" in await ours.attachments[0].read()
    theirs = answer(await club.alice.click(ours, label="Score sheet"))
    sheet = await theirs.attachments[0].read()
    assert theirs.ephemeral and b"1. 76(10) 98" in sheet and read_record(sheet).game.moves == "Gi"


def test_a_hint_names_the_pit_that_wins_a_tuzdyk():
    game = new_game(TOGYZ, "1,1,1,1,1,1,1,1,1/2,1,1,1,1,1,1,1,1 70-70 s")
    said = claims.claim(reason(game, "Ab", "Ib", 9), game.rules)
    assert said == ("#1 misses a tuzdyk.", "#9 wins a tuzdyk.")


@pytest.mark.parametrize(
    "typed", ["Toguz korgool", "togyzqumalaq", "Тоғызқұмалақ", "トグズクマラク"]
)
async def test_the_game_is_found_as_its_players_spell_it(club, typed):
    with club.locale("en-US" if typed[0] != "ト" else "ja"):
        offered = await club.alice.autocomplete(club.channel, "challenge", "variant", typed[:5])
        assert offered[0]["value"] == TOGYZ
        assert (await club.play(variant=typed))["rules"] == TOGYZ
