"""What the study board says that the club has played."""

import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from bot.computer.rules import club_games
from engine import new_game
from storage.times import DAY
from tests.bot.test_study import shows
from tests.bot.test_titles import erase
from tests.games import random_game
from tests.screen import answer, buttons, custom_id, labels, press_pit, private, text


def rows(card):
    found = re.findall(r"\*\*(\S+)\*\* · (\d+) games? · (\d+)%", text(card))
    return {move: (int(games), int(score)) for move, games, score in found}


async def played(club, player=None, **options):
    whose = {"player": player} if player else {}
    return rows(await club.ask(club.carol, "analyse", **whose, **options))


async def finish(club, south, north, moves, loser=None, **options):
    table = await club.start(south, north, **options)
    await table.play(moves)
    await table.resign(loser or north)
    return table


async def store(club, games, rules="kalah"):
    """Finished games, each (south, north, moves, result), sparing the presses."""
    for south, north, moves, result in games:
        club.sql(
            """INSERT INTO games (guild_id, rules, moves, revision, south_id, north_id, rated,
                started_at, finished_at, result, reason)
            VALUES (?, ?, ?, 1, ?, ?, 0, ?6, ?6, ?, 'resigned')""",
            *(club.guild.id, rules, moves, south.id, north.id, club.now, result),
        )
    club.sql(
        """INSERT OR IGNORE INTO messages (kind, subject_id, guild_id, channel_id, access, language)
        SELECT 'game', id, guild_id, ?, 'channel', 'en' FROM games""",
        club.channel.id,
    )
    club.sql("INSERT OR IGNORE INTO games_to_file SELECT id FROM games WHERE result IS NOT NULL")
    while club.sql("SELECT 1 FROM games_to_file"):
        await club_games.file_some(club.env.bot.ctx)


@pytest.fixture(autouse=True)
async def _quick_boards(club, monkeypatch):
    monkeypatch.setattr("bot.computer.rules.coaching.ANALYSIS_SECONDS", 0.01)
    for player in (club.alice, club.bob, club.carol):
        await club.slash(player, "settings", boards="text")


async def test_each_move_has_its_count_and_the_movers_score_and_leads_to_its_games(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    assert "See the games" not in labels(await club.ask(carol, "analyse"))
    await finish(club, alice, bob, "Ab")
    await finish(club, bob, alice, "Aa", loser=bob)
    await finish(club, alice, bob, "Bb")
    card = await club.ask(carol, "analyse")
    assert list(rows(card).items()) == [("A", (2, 50)), ("B", (1, 100))]
    await press_pit(carol, card, "A")
    assert rows(card) == {"a": (1, 100), "b": (1, 0)} and "North's score" in text(card)

    await carol.click(card, label="See the games")
    assert re.findall(r"Played (.) · Game (\d)", text(card)) == [("a", "2"), ("b", "1")]
    assert "🔵 **bob** 0–1 🔶 **alice**" in text(card)
    opened = answer(await carol.click(card, custom_id=custom_id(card, "Study")))
    assert shows(opened, new_game().play("A")) and "Move 1 of 2" in text(opened)

    await carol.click(card, label="alice")
    assert rows(card) == {"a": (1, 100)} and "Game 1" not in text(card)
    await carol.click(card, label="Back to the board")
    await carol.click(card, label="Back")
    assert rows(card) == {"A": (1, 100), "B": (1, 100)} and "**alice** has played" in text(card)
    assert await played(club, bob) == {"A": (1, 0)}
    assert "has not moved from" in text(await club.ask(carol, "analyse", player=carol))


async def test_only_this_servers_finished_games_between_people_count(club):
    await (await club.start(rated=False)).play("Ab")
    await finish(club, club.alice, club.bob, "B")
    await finish(club, club.alice, club.bob, "Da", variant="kalah", seeds=5)
    computer = await club.play()
    await computer.press("E")
    await computer.resign(club.alice)
    assert await played(club) == {}

    await finish(club, club.alice, club.bob, "Fa")
    elsewhere = club.env.create_guild("Other")
    visitor = elsewhere.add_member(club.carol.user)
    there = answer(await visitor.slash(elsewhere.create_text_channel("a"), "analyse"))
    assert rows(there) == {} and await played(club) == {"F": (1, 100)}
    assert rows(answer(await club.alice.user.slash("analyse"))) == {}
    asked = await club.alice.user.slash("analyse", player=club.alice.user)
    assert "from a server" in text(answer(asked))


async def test_a_position_is_found_however_it_was_reached(club):
    one, other = (new_game("oware").play_all(moves) for moves in ("AdBeD", "AeBdD"))
    move = one.legal_moves()[0]
    await store(
        club, [(club.alice, club.bob, g.moves + move, "draw") for g in (one, other)], "oware"
    )
    assert await played(club, variant="oware", moves=one.moves) == {move: (2, 50)}
    card = await club.ask(club.carol, "analyse", position=one.named_notation())
    await club.carol.click(card, label="See the games")
    assert shows(answer(await club.carol.click(card, custom_id=custom_id(card, "Study"))), other)


async def test_a_line_is_followed_past_the_moves_that_are_filed(club):
    stages = random_game("oware", 1)
    filed, whole = club_games.MOVES_FILED, stages[-1].moves
    fork = stages[filed + 5]
    aside = next(move for move in fork.legal_moves() if move != whole[filed + 5])
    games = [
        (club.alice, club.bob, whole, "south"),
        (club.bob, club.alice, fork.moves + aside, "north"),
    ]
    await store(club, games, "oware")
    for number in (filed - 1, filed):
        assert await played(club, variant="oware", moves=whole[:number]) == {whole[number]: (2, 50)}
    here = {"variant": "oware", "moves": fork.moves}
    assert await played(club, **here) == {whole[filed + 5]: (1, 0), aside: (1, 100)}
    assert await played(club, club.alice, **here) == {aside: (1, 100)}
    assert await played(club, variant="oware", moves=fork.moves + aside) == {}
    card = await club.ask(club.carol, "analyse", **here)
    await club.carol.click(card, label="See the games")
    assert shows(answer(await club.carol.click(card, custom_id=custom_id(card, "Study"))), fork)


async def test_common_positions_add_up_as_rare_ones_do_and_voids_come_off(club):
    rng, pair = random.Random(1), [club.alice, club.bob]
    results = {"south": 1, "draw": 0.5, "north": 0}
    games = [
        (*rng.sample(pair, 2), rng.choice(["Aa", "Ab", "Ba"]), rng.choice(list(results)))
        for _ in range(90)
    ] + [(*pair, "Fa", "south")]

    def expected(some):
        counts = Counter(moves[0] for _, _, moves, _ in some)
        points = {m: sum(results[g[3]] for g in some if g[2][0] == m) for m in counts}
        return {m: (n, round(100 * points[m] / n)) for m, n in counts.items()}

    # Twice, since filing a game again must change nothing.
    await store(club, games)
    await store(club, [])
    assert await played(club) == expected(games)
    for number in (91, 1):
        asked = await club.ask(club.manager, "void", game=number)
        await club.manager.click(asked, label="Void")
    assert await played(club) == expected(games[1:-1])
    assert await played(club, club.alice) == expected(
        [g for g in games[1:-1] if g[0] is club.alice]
    )
    card = await club.ask(club.carol, "analyse")
    for label in ("See the games", "Next"):
        await club.carol.click(card, label=label)
    assert re.findall(r"Game (\d+)", text(card)) == ["85", "84", "83", "82", "81"]
    assert "2 / 18" in labels(card)
    assert max(len(each["custom_id"]) for each in buttons(card)) < 55


async def test_an_erased_players_games_stay_under_no_name(club):
    first = await finish(club, club.alice, club.bob, "Ab")
    await (await club.start()).play("Bb")
    await erase(club, club.alice)
    assert await played(club) == {"A": (1, 100), "B": (1, 0)}
    assert await played(club, club.alice) == {}
    card = await club.ask(club.carol, "analyse")
    await club.carol.click(card, label="See the games")
    assert "Former player" in text(card) and "alice" not in text(card) + str(labels(card))
    await club.manager.click(await club.ask(club.manager, "void", game=first.id), label="Void")
    assert club.sql("SELECT DISTINCT game_id FROM book_moves") == [(2,)]


async def test_a_servers_books_go_with_it(club):
    await store(club, [(club.alice, club.bob, "Ab", "draw")] * 40)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(30 * DAY)
    for table in ("books", "book_moves", "book_totals"):
        assert club.sql(f"SELECT * FROM {table}") == []


async def test_it_is_closed_where_the_engine_is(club):
    await finish(club, club.alice, club.bob, "Ab")
    card = await club.ask(club.bob, "analyse", moves="A")
    await (await club.start()).press("A")
    assert "rated game" in private(await club.bob.click(card, label="See the games"))
    assert rows(await club.ask(club.bob, "analyse", moves="A")) == {}


@pytest.mark.parametrize("release", ["v1", "v2"])
async def test_games_from_an_earlier_release_are_counted(club, tmp_path, release):
    old = Path(__file__).parents[1] / "data" / release / "mancala.db"
    path = Path(shutil.copy(old, tmp_path / "old.db"))
    club.settings = club.settings.model_copy(update={"database": path})
    await club.restart()
    ((rules, start, moves),) = club.sql("SELECT rules, start, moves FROM games WHERE id = 1")
    position = new_game(rules, start).named_notation()
    assert rows(await club.ask(club.manager, "analyse", position=position))[moves[0]][0] == 1
