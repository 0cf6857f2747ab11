import io
import random

import pytest
import simcord
from PIL import Image

from bot.app import create_bot
from bot.games.rules.variants import READY_MADE
from bot.settings import Settings
from engine import new_game
from tests.screen import alt, answer, custom_id, labels, private, text


@pytest.mark.parametrize("by", ["command", "button"])
@pytest.mark.parametrize("variant", ["kalah", "walak-pussa"])
async def test_a_whole_game_with_a_restart_in_the_middle(club, variant, by):
    table, game, rng = await club.start(variant=variant), new_game(variant), random.Random(3)
    while not game.is_over:
        if len(game.moves) == 3:
            await club.restart()
        assert sorted(table.pits()) == list(game.legal_moves())
        pit = rng.choice(game.legal_moves())
        if by == "command":
            assert (await club.ask(table.mover, "move", pit=pit)).id == table.board.id
        else:
            await table.press(pit)
        game = game.play(pit)

    assert len(game.moves) > 3 and table["moves"] == game.moves
    board, told = club.messages()
    assert board.id == table.board.id and "is over" in text(told)
    winner = ("alice", "bob")[game.outcome.winner]
    assert f"**{winner}** wins" in text(table.board)
    assert f"**{winner}** leads 1–0 in games." in text(table.board)
    ranking = text(await club.ask(club.carol, "leaderboard", variant=variant))
    assert ranking.index("1662?") < ranking.index("1338?")


@pytest.mark.parametrize("variant", READY_MADE)
async def test_every_game_on_offer_can_be_played_and_is_rated(club, variant):
    table = await club.start(variant=variant)
    await table.play_out()
    assert club.sql("SELECT variant FROM ratings") == [(variant.partition(":")[0],)] * 2


async def test_the_board_says_who_plays_what_happened_and_the_whole_position(club):
    table = await club.start()
    await table.play("CF")
    said = text(table.board)
    assert "**alice** sowed C, F.\n🔶 **bob** to move" in said
    assert alt(table.board).replace("\u00a0", " ") == (
        "Mancala board. alice is South, and bob is North. "
        "South: A 4, B 4, C 0, D 5, E 5, F 0. Store 2. "
        "North: a 5, b 5, c 5, d 5, e 4, f 4. Store 0. North to move. "
        "South sowed C: 4 seeds. The last seed fell in the store. That earns an extra move. "
        "South sowed F: 5 seeds. The last seed fell in North's d."
    )
    (file,) = table.board.attachments
    assert Image.open(io.BytesIO(await file.read())).width == 780


@pytest.mark.parametrize(
    ("variant", "south", "north"),
    [("kalah", "ABCDEF", "fedcba"), ("congkak", "GFEDCBA", "abcdefg")],
)
async def test_buttons_follow_the_picture_from_left_to_right(club, variant, south, north):
    table = await club.start(variant=variant)
    assert "".join(label[0] for label in labels(table.board) if "·" in label) == south
    while table.mover is table.south:
        await table.press(table.pits()[0])
    assert "".join(label[0] for label in labels(table.board) if "·" in label) == north


@pytest.mark.parametrize("typed", ["c", "C", " c ", "Ｃ"])
async def test_move_takes_a_letter_typed_any_way(club, typed):
    table = await club.start()
    await club.slash(club.alice, "move", pit=typed)
    assert table["moves"] == "C"


async def test_move_suggests_the_legal_pits(club):
    await (await club.start()).press("C")
    suggested = await club.alice.autocomplete(club.channel, "move", "pit", "")
    assert [choice["name"][:5] for choice in suggested] == [
        "A · 4",
        "B · 4",
        "D · 5",
        "E · 5",
        "F · 5",
    ]
    assert await club.carol.autocomplete(club.channel, "move", "pit", "") == []


async def test_every_refused_move_says_why_in_private(club):
    table = await club.start()
    old = custom_id(table.board, "A")
    await table.press("C")
    for result, says in [
        (await club.slash(club.alice, "move", pit="3"), "You can play A, B, D, E, F"),
        (await club.slash(club.alice, "move", pit="c"), "It is empty"),
        (await club.slash(club.bob, "move", pit="a"), "not your turn"),
        (await club.slash(club.carol, "move", pit="a"), "no game going"),
        (await club.slash(club.carol, "move", pit="a", game=table.id), "not playing"),
        (await club.slash(club.alice, "move", pit="a", game=99), "no game 99"),
        (await table.press("A", club.bob), "not your turn"),
        (await table.press("A", club.carol), "not playing"),
        (await club.press_stale(club.alice, table.board, old), "moved on"),
        (await club.press_stale(club.alice, table.board, "gone:1"), "does nothing"),
    ]:
        assert says in private(result)
    await table.resign(club.bob)
    assert "is over" in private(await club.press_stale(club.alice, table.board, old))
    assert table["moves"] == "C"


async def test_a_double_press_moves_once_even_with_an_extra_move(club):
    table = await club.start()
    async with club.together():
        await table.press("C", club.alice)
        second = await table.press("A", club.alice)
    assert table["moves"] == "C"
    assert "moved on" in private(second)


async def test_the_game_option_answers_which_game(club):
    waiting = await club.start(club.carol, club.alice)
    await club.start()
    await waiting.press("A")
    asked = private(await club.slash(club.alice, "move", pit="B"))
    assert "Which game?" in asked and "carol" in asked and "bob" in asked
    (choice,) = await club.alice.autocomplete(club.channel, "move", "game", "carol")
    await club.slash(club.alice, "move", pit="B", game=choice["value"])
    assert waiting["moves"] == "Ab"


async def test_board_brings_the_one_live_board_down(club):
    table = await club.start()
    first = table.board.id
    again = await club.ask(club.bob, "board")
    assert table.board.id == again.id != first
    assert first not in [message.id for message in club.messages()]

    assert "alice" in private(await club.slash(club.carol, "board", game=table.id))
    assert table.board.id == again.id, "a spectator does not move the board"


async def test_games_lists_them_with_links_page_by_page(club):
    tables = [await club.start() for _ in range(11)]
    listed = await club.ask(club.alice, "games")
    assert listed.ephemeral and f"/{club.channel.id}/{tables[0].board.id})" in text(listed)
    await club.alice.click(listed, label="Next")
    assert text(listed).count("your turn") == 1 and "Game 11" in text(listed)


async def test_resigning_asks_once(club):
    table = await club.start()
    await table.both_move()
    asked = await club.ask(club.alice, "resign")
    await club.alice.click(asked, label="Keep playing")
    assert table["result"] is None

    asked = await club.ask(club.alice, "resign")
    await club.restart()
    await club.alice.click(asked, label="Resign")
    assert "🏆 **bob** wins. **alice** resigned." in text(table.board)
    assert "You resigned" in text(asked) and not table.pits()


async def test_an_unrated_game_changes_no_rating(club):
    await (await club.start(rated=False)).resign(club.bob)
    assert "No rated games yet" in text(await club.ask(club.alice, "leaderboard"))


async def test_nothing_of_one_server_shows_in_another(club):
    await (await club.start()).resign(club.bob)
    table = await club.start()
    other = club.env.create_guild("Other")
    channel, alice = other.create_text_channel("there"), other.add_member(club.alice.user)
    assert "alice" not in text(answer(await alice.slash(channel, "leaderboard")))
    assert "no game going" in private(await alice.slash(channel, "games"))
    assert "no game 2" in private(await alice.slash(channel, "board", game=table.id))


async def test_commands_are_synced_only_when_they_changed(club):
    await club.restart()
    assert [request.method for request in club.env.http_requests].count("PUT") == 1


async def test_discord_py_keeps_no_views(club):
    await (await club.start(variant="walak-pussa")).play_out()
    store = club.env.bot._connection._view_store
    assert not store._views and not store._synced_message_views


async def test_the_bot_runs_under_simcord_as_it_is(tmp_path):
    settings = Settings(database=tmp_path / "plain.db")
    async with simcord.run(create_bot(settings)) as env:
        guild = env.create_guild("Club")
        channel = guild.create_text_channel("mancala")
        alice, bob = (guild.add_member(env.create_user(name)) for name in ("alice", "bob"))
        assert "yourself" in private(await alice.slash(channel, "challenge", opponent=alice))
        offer = (await alice.slash(channel, "challenge", opponent=bob, clock=60)).response
        await bob.click(offer, label="Accept")
        await env.restart_bot(create_bot(settings))
        for _ in range(8):
            await env.advance_time(10)
        assert "Aborted" in channel.last_message.content
