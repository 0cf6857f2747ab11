import random
from collections import Counter

import pytest

from engine import Side, puzzles
from engine.puzzles import Puzzle
from engine.puzzles.generate import CLEAR_MARGIN, generate, greedy_moves

ALL = puzzles.all_puzzles()


def souths_margin(game):
    """Plain minimax, which shares nothing with the solver that made the puzzles."""
    table = {}

    def value(game):
        if game.is_over:
            return game.position.stores[0] - game.position.stores[1]
        key = (game.position, game.seen if not game.rules.sows_store else None)
        if key not in table:
            best = max if game.turn is Side.SOUTH else min
            table[key] = best(value(game.play(pit)) for pit in game.legal_moves())
        return table[key]

    return value(game)


def check_proof(puzzle):
    for step, question in enumerate(puzzle.questions):
        for pit, line in question.lines.items():
            after = puzzle.game_at(step).play(pit)
            assert souths_margin(after) == souths_margin(after.play_all(line.moves)) == line.margin


def test_there_are_enough_of_each_kind():
    assert len({puzzle.id for puzzle in ALL}) == len(ALL) >= 400
    kinds = Counter((puzzle.rules, puzzle.difficulty) for puzzle in puzzles.for_practice())
    assert len(kinds) == 6 and min(kinds.values()) >= 50


def test_each_step_has_one_clear_best_move_and_the_greedy_start_is_wrong():
    for puzzle in ALL:
        assert puzzle.questions[0].best not in greedy_moves(puzzle.game_at(0))
        for step, question in enumerate(puzzle.questions):
            assert tuple(question.lines) == puzzle.game_at(step).legal_moves()
            best = question.lines[question.best].margin
            second = max(
                line.margin for pit, line in question.lines.items() if pit != question.best
            )
            assert best - second >= CLEAR_MARGIN and best > 0 > second


@pytest.mark.parametrize("kind", range(6))
def test_a_sample_of_the_proofs(kind):
    smallest = sorted(ALL[kind::6], key=lambda puzzle: sum(puzzle.game_at(0).position.pits))[:20]
    for puzzle in random.Random(1).sample(smallest, 2):
        check_proof(puzzle)


def test_the_generator_makes_the_puzzles_that_are_shipped():
    assert [Puzzle.from_json(each.to_json()) for each in generate(2, seed=1)] == list(ALL[:2])
