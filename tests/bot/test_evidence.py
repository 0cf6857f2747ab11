"""The time of each move, and a manager's report on a player."""

import json
import re
import shutil
from pathlib import Path

import pytest

from bot.club.rules import evidence
from bot.computer.rules import accuracy
from engine import Side, new_game, search
from tests.bot.test_club_games import store
from tests.games import random_game
from tests.screen import answer, labels, private, text
from tests.search.reference import minimax
from tests.table import Table


async def think_and_press(table, seconds, pit):
    await table.club.env.advance_time(seconds)
    await table.press(pit)


async def test_each_moves_time_is_stored_and_a_takeback_takes_it_back(club):
    table = await club.start(rated=False)
    for seconds, pit in ((7, "C"), (2, "F"), (30, "b")):
        await think_and_press(table, seconds, pit)
    assert table["move_times"] == "7,2,30"
    await club.env.advance_time(100)
    await table.choose(club.bob, "Undo")
    await club.alice.click(table.board, label="Accept")
    await club.env.advance_time(5)
    await table.choose(club.bob, "Draw")
    await think_and_press(table, 4, "a")
    assert (table["moves"], table["move_times"]) == ("CFa", "7,2,9")
    sent = answer(
        await club.bob.click(await club.ask(club.bob, "privacy"), label="Send me my data")
    )
    assert json.loads(await sent.attachments[0].read())["games"][0]["move_times"] == "7,2,9"


async def test_the_computers_turn_keeps_times_and_moves_in_step(club):
    table = await club.play(level=3)
    await think_and_press(table, 6, "A")
    await think_and_press(table, 8, pit := table.pits()[0])
    timed = zip(table["moves"], table["move_times"].split(","), strict=True)
    assert [each for each in timed if each[0].isupper()] == [("A", "6"), (pit, "8")]


async def test_a_game_from_an_earlier_release_has_times_from_its_next_position_on(club, tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "data/v1/mancala.db", tmp_path / "old.db")
    club.settings = club.settings.model_copy(update={"database": Path(path)})
    await club.restart()
    table = Table(club, 4, club.alice, club.bob)
    await club.slash(club.bob, "board", game=4)
    await think_and_press(table, 3, "a")
    await think_and_press(table, 11, table.pits()[0])
    assert table["move_times"] == ",,,,11"


@pytest.mark.parametrize(
    ("start", "moves", "expected"),
    [
        # After the opening, C is best by 10 seeds. Then B and F are best, of four moves.
        ("3,1,1,0,0,0/2,0,0,0,0,0 20-20 s", "BaAbCcB", (2, 2, 0)),
        ("3,1,1,0,0,0/2,0,0,0,0,0 20-20 s", "BaAbCcD", (2, 1, 4)),
        ("3,1,1,0,0,0/2,0,0,0,0,0 20-20 s", "BaAbBc", (1, 0, 10)),
        # The same moves, in a game that is won already.
        ("3,1,1,0,0,0/2,0,0,0,0,0 30-10 s", "BaAbBc", (0, 0, 0)),
        (None, "CFba", (0, 0, 0)),
    ],
)
def test_only_real_choices_are_counted_and_cost_what_minimax_says(
    start, moves, expected, monkeypatch
):
    def by_minimax(games, _seconds):
        values = (sorted(minimax(game).items(), key=lambda each: -each[1]) for game in games)
        return [[search.Analysis(*each, True) for each in found] for found in values]

    monkeypatch.setattr(search, "rate_positions", by_minimax)
    assert accuracy.measure("kalah", start, moves, Side.SOUTH, 1) == accuracy.Accuracy(*expected)


def against_chance(seed):
    game = new_game("oware")
    while len(game.moves) < 24 and not game.is_over:
        game = game.play_all(search.choose_turn(game, 1 if game.turn else 3, seed))
    return game.moves


async def report(club, player):
    asked = await club.ask(club.manager, "bar", player=player)
    card = answer(await club.manager.click(asked, label="Evidence"))
    assert card.ephemeral and "Bar and void" in labels(asked)
    return card


@pytest.fixture(autouse=True)
def _brief(monkeypatch):
    monkeypatch.setattr(accuracy, "SECONDS_A_POSITION", 0.01)


async def test_the_report_sets_a_player_beside_the_others(club, monkeypatch):
    monkeypatch.setattr(evidence, "FEWEST_CHOICES", 5)
    alice, bob, carol = club.alice, club.bob, club.carol
    await store(club, [(alice, bob, against_chance(n), "south") for n in range(5)], "oware")
    chance = [(bob, carol, random_game("oware", n)[24].moves, "draw") for n in range(3)]
    await store(club, chance, "oware")
    club.sql("UPDATE games SET rated = 1, clock = 60")
    card = await report(club, alice)
    assert "Too few of their moves have a stored time" in text(card)

    club.sql("UPDATE games SET move_times = ?", ",".join(["4", "20"] * 12))
    club.sql("UPDATE games SET move_times = ? WHERE id > 5", ",".join(["20"] * 24))
    await club.win(alice, carol)
    card = await report(club, alice)
    assert "Oware · their last 5 rated games" in text(card) and "2 other players" in text(card)
    assert len(re.findall(r"(This player|Others): \d+% of \d+ real choices", text(card))) == 2
    assert "This player: usually 4 s" in text(card) and "Others: usually 20 s" in text(card)
    assert "not proof" in text(card) and "slow games" not in text(card)
    assert "fewer than 10 games" in text(card)
    other = answer(await club.manager.click(card, label="Kalah"))
    assert "too little to go on" in text(other) and "%" not in text(other)

    for player in (bob, carol):
        await club.press_stale(club.manager, card, f"bar:{player.id}:0")
    assert "Others: too little to compare" in text(await report(club, alice))


async def test_it_is_for_managers_and_reads_only_rated_games_that_stand(club):
    await club.win(club.alice, club.bob, rated=False)
    assert "Evidence" not in labels(await club.ask(club.manager, "bar", player=club.alice))
    table = await club.win(club.alice, club.bob)
    assert "their last 1 rated game" in text(await report(club, club.alice))
    press = table.board, f"evidence:{club.alice.id}:"
    assert "Manage Server" in private(await club.press_stale(club.bob, *press))
    await club.manager.click(await club.ask(club.manager, "void", game=table.id), label="Void")
    assert "no rated game" in private(await club.press_stale(club.manager, *press))


async def test_the_privacy_notice_tells_of_it(club):
    said = private(await club.slash(club.alice, "privacy"))
    assert all(words in said for words in ("time of each move", "private report", "daily duel"))
