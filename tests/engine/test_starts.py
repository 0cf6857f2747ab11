"""The shipped starts, checked without the code that found them."""

import subprocess
import sys
from pathlib import Path

import pytest

from engine import VARIANTS, RulesError, Side, new_game
from engine.records import Record, read_record, write_record
from engine.starts import (
    PATH,
    WINNING_FIRST_TURNS,
    fair_starts,
    first_turn_can_win,
    read_starts,
)
from tests.games import ALL_RULES

LISTED = list(read_starts(PATH))


def turns(game):
    """The game after each way to play the mover's whole turn."""
    for after in map(game.play, game.legal_moves()):
        yield from turns(after) if after.turn is game.turn else [after]


def can_take_a_majority(game):
    seeds = sum(game.position.places)
    return any(2 * after.position.stores[game.turn] > seeds for after in turns(game))


def test_there_are_enough():
    wanted = {"kalah": 64, "walak-pussa": 64, "avalanche": 64, "congkak": 32}
    wanted |= {"togyzkumalak": 32, "mangala": 32}
    for rules, count in wanted.items():
        assert len(fair_starts(rules)) >= count


@pytest.mark.parametrize("rules", LISTED)
def test_a_start_is_the_usual_seeds_laid_out_otherwise(rules):
    classic, starts = new_game(rules).position, fair_starts(rules)
    assert len(set(starts)) == len(starts) >= 32
    for start in starts:
        game = new_game(rules, start)
        assert game.notation() == start and game.position != classic
        assert (game.turn, game.position.stores) == (Side.SOUTH, (0, 0))
        assert sum(game.position.pits) == sum(classic.pits) and all(game.position.pits)


def test_a_list_serves_its_own_options_however_they_are_spelt():
    assert fair_starts(" Kalah: capture=opposite, seeds=４") == fair_starts("kalah")
    assert fair_starts("walak-pussa:rounds=1") == fair_starts("walak-pussa")
    for rules in "oware", "kalah:seeds=6", "walak-pussa:rounds=2":
        assert fair_starts(rules) == ()
    with pytest.raises(RulesError):
        fair_starts("chess")


@pytest.mark.parametrize("rules", [r for r in LISTED if r.startswith(("avalanche", "congkak"))])
def test_multiple_laps_are_not_decided_in_the_first_two_turns(rules):
    for start in fair_starts(rules):
        game = new_game(rules, start)
        firsts = list(turns(game))
        assert 4 * max(after.position.stores[0] for after in firsts) <= sum(game.position.pits)
        assert not all(map(can_take_a_majority, firsts)), start


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_first_turn_that_wins_is_known(rules):
    game = new_game(rules)
    if first_turn_can_win(rules.upper()):
        for move in WINNING_FIRST_TURNS[rules]:
            assert game.turn is Side.SOUTH
            game = game.play(move)
        assert 2 * game.position.stores[Side.SOUTH] > sum(game.position.places)
    else:
        assert not can_take_a_majority(game)


@pytest.mark.parametrize("rules", LISTED)
def test_a_record_keeps_the_start(rules):
    game = new_game(rules, fair_starts(rules)[0])
    while not game.is_over:
        game = game.play(game.legal_moves()[0])
    assert read_record(write_record(Record(game))).game == game
    assert next(game.history()).notation() == fair_starts(rules)[0]


def test_the_lists_need_no_search():
    code = (
        f"import sys, engine.starts as s; [*map(s.fair_starts, {list(VARIANTS)})];"
        "assert not {'engine.search', 'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
