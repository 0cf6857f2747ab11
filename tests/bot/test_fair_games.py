"""Fair starts, and games that count only if both players had a say."""

import pytest

from bot.audit import audit
from bot.games.rules.variants import TO_PLAY
from engine import new_game
from engine.records import read_record
from engine.starts import WINNING_FIRST_TURNS, fair_starts
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, private, text
from tests.table import Table


async def problems(club):
    async with club.env.bot.ctx.db.write() as tx:
        return (await audit(tx)).problems


@pytest.mark.parametrize("variant", [each for each in TO_PLAY if each.endswith("/fair")])
async def test_a_fair_game_is_played_recorded_and_rematched_from_its_start(club, variant):
    table = await club.start(variant=variant)
    rules, start = variant.removesuffix("/fair"), table["start"]
    assert start in fair_starts(rules) and "fair start" in text(table.board)
    assert sorted(table.pits()) == list(new_game(rules, start).legal_moves())
    await table.both_move()
    await club.restart()
    await table.resign(club.bob)
    (file,) = (await club.ask(club.alice, "export")).attachments
    assert read_record(await file.read()).game == new_game(rules, start).play_all(table["moves"])
    assert table["rated"] and await problems(club) == []

    for player in (club.alice, club.bob):
        await player.click(table.board, label="Rematch")
    again = Table(club, 2, club.bob, club.alice)
    assert (again["start"], again["south_id"]) == (start, club.bob.id)
    assert "Rematch" not in labels(table.board)


async def test_starts_are_drawn_at_random_but_a_round_shares_one(club):
    await club.slash(club.manager, "server", variant="kalah/fair")
    night = await Night(club).open(4)
    await night.start()
    for _ in range(2):
        await night.finish_round()
    rounds = club.sql("SELECT count(DISTINCT start) FROM games GROUP BY round")
    assert rounds == [(1,)] * 3 and club.sql("SELECT count(DISTINCT start) FROM games") > [(1,)]


async def test_the_computer_plays_from_a_fair_start_and_again(club):
    table = await club.play(variant="avalanche/fair")
    await table.both_move()
    await table.resign(club.alice)
    await club.alice.click(table.board, label="Rematch")
    assert club.sql("SELECT start FROM games") == [(table["start"],)] * 2
    assert table["start"] and await problems(club) == []


async def test_a_classic_start_warns_and_an_option_without_fair_starts_is_explained(club):
    assert "win at once" in text(await club.ask(club.alice, "challenge", variant="congkak"))
    for variant in ("congkak/fair", "kalah"):
        assert "win at once" not in text(await club.ask(club.alice, "challenge", variant=variant))
    refused = await club.slash(club.alice, "challenge", variant="avalanche/fair", seeds=5)
    assert "Avalanche (5 seeds) has none" in private(refused)


async def test_a_game_won_before_the_other_has_moved_is_not_rated(club):
    table = await club.start(variant="avalanche")
    await table.play(WINNING_FIRST_TURNS["avalanche"])
    assert "Unrated · Decided before both had moved" in text(table.board)
    await table.both_move()
    if not table["result"]:
        await table.resign(club.bob)
    assert table["result"] == "south" and club.sql("SELECT count(*) FROM ratings") == [(0,)]


@pytest.mark.parametrize("moves", ["", "A"])
async def test_resigning_or_drawing_before_both_have_moved_aborts(club, moves):
    resigned, drawn = await club.start(), await club.start()
    await resigned.play(moves)
    assert "it is aborted" in private(await resigned.choose(club.bob, "Resign"))
    await resigned.resign(club.bob)
    await drawn.play(moves)
    await drawn.choose(club.alice, "Draw")
    await club.bob.click(drawn.board, label="Accept")
    assert "Aborted: a player resigned" in text(resigned.board)
    assert "Aborted: a draw" in text(drawn.board)
    assert club.sql("SELECT count(*) FROM ratings") == [(0,)]


async def test_in_a_tournament_that_is_a_forfeit(club):
    night = await Night(club).open(4)
    await night.start()
    resigned, drawn = night.tables()
    await resigned.resign(resigned.south)
    await drawn.choose(drawn.south, "Draw")
    await drawn.north.click(drawn.board, label="Accept")
    assert (resigned["result"], resigned["reason"]) == ("north", "forfeit")
    assert "Both forfeited" in text(drawn.board) and text(night.standings).count("· 0 points") == 3
    assert club.sql("SELECT count(*) FROM ratings") == [(0,)]


async def test_an_erased_opponent_costs_no_rated_games_and_leaves_no_challenge(club):
    for _ in range(5):
        await club.win(club.alice, club.bob)
    offer = await club.ask(club.bob, "challenge")
    notice = answer(await club.slash(club.bob, "privacy"))
    for _ in range(2):
        await club.bob.click(notice, label="Erase me")
    assert "bob" not in text(offer) and not labels(offer)
    assert (await club.start(club.alice, club.carol))["rated"]
    assert not (await club.start(club.alice, club.bob))["rated"]
