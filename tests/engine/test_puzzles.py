import random
from collections import Counter

from engine import Side, puzzles, search
from engine.puzzles import Puzzle
from engine.puzzles.generate import CLEAR_MARGIN, generate, greedy_moves

ALL = puzzles.all_puzzles()


def reaches(game, margin, known):
    """Whether South can force a margin. It shares nothing with the solver that made the puzzles."""
    (south, north), left = game.position.stores, sum(game.position.pits)
    if not south - north - left < margin <= south - north + left:
        return margin <= south - north
    key = (game.position, margin, None if game.rules.sows_store else game.seen)
    if key not in known:
        some = any if game.turn is Side.SOUTH else all
        known[key] = some(
            reaches(game.play(pit), margin, known) for pit in game.legal_moves()[::-1]
        )
    return known[key]


def each_line(puzzle):
    """Each claim: a game, and South's final margin in it."""
    for step, question in enumerate(puzzle.questions):
        for pit, line in question.lines.items():
            after = puzzle.game_at(step).play(pit)
            yield after, line.margin
            yield after.play_all(line.moves), line.margin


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


def test_small_puzzles_hold_under_an_independent_search():
    small = [puzzle for puzzle in ALL if sum(puzzle.game_at(0).position.pits) <= 9]
    for puzzle in random.Random(1).sample(small, 6):
        known = {}
        for game, margin in each_line(puzzle):
            assert reaches(game, margin, known) and not reaches(game, margin + 1, known)


def test_a_sample_of_every_size_is_proven_again():
    for puzzle in random.Random(1).sample(ALL, 24):
        for game, margin in each_line(puzzle):
            if not game.is_over:
                found = search.analyse(game, None)
                assert found.exact and found.margin == (-margin if game.turn else margin)


def test_the_generator_makes_the_puzzles_that_are_shipped():
    assert [Puzzle.from_json(each.to_json()) for each in generate(2, seed=1)] == list(ALL[:2])
