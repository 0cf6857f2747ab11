import random
import zlib
from collections import Counter

import pytest

from engine import VARIANTS, Side, puzzles, search
from engine.puzzles import Puzzle
from engine.puzzles.generate import CLEAR_MARGIN, _find, _sections, generate, greedy_moves, year_of

ALL = puzzles.all_puzzles()
FORCED = [puzzle for puzzle in ALL if puzzle.moves_to_win(0)]
BY_MARGIN = [puzzle for puzzle in ALL if not puzzle.moves_to_win(0)]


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
    assert len({puzzle.id for puzzle in ALL}) == len(ALL) == puzzles.COUNT
    kinds = Counter((name, p.difficulty) for name in VARIANTS for p in puzzles.for_practice(name))
    assert len(kinds) == 3 * len(VARIANTS) and min(kinds.values()) >= 50


def test_each_step_has_one_clear_best_move_and_the_greedy_start_is_wrong():
    for puzzle in BY_MARGIN:
        assert puzzle.questions[0].best not in greedy_moves(puzzle.game_at(0))
        for step, question in enumerate(puzzle.questions):
            assert tuple(question.lines) == puzzle.game_at(step).legal_moves()
            best = question.lines[question.best].margin
            second = max(
                line.margin for pit, line in question.lines.items() if pit != question.best
            )
            assert best - second >= CLEAR_MARGIN and best > 0 > second


def test_small_puzzles_hold_under_an_independent_search():
    small = [puzzle for puzzle in BY_MARGIN if sum(puzzle.game_at(0).position.pits) <= 9]
    for rules in sorted({puzzle.rules for puzzle in BY_MARGIN}) * 2:
        puzzle = next(puzzle for puzzle in small if puzzle.rules == rules)
        small.remove(puzzle)
        known = {}
        for game, margin in each_line(puzzle):
            assert reaches(game, margin, known) and not reaches(game, margin + 1, known)


def test_a_sample_of_every_size_is_proven_again():
    for puzzle in random.Random(1).sample(BY_MARGIN, 12):
        for game, margin in each_line(puzzle):
            if not game.is_over:
                found = search.analyse(game, None)
                assert found.exact and found.margin == (-margin if game.turn else margin)


def test_the_generator_makes_the_puzzles_that_are_shipped():
    assert [Puzzle.from_json(each.to_json()) for each in generate(2, seed=1)] == list(ALL[:2])


@pytest.mark.parametrize(("part", "count"), [(2, 1), (3, 2), (4, 3)])
def test_the_generator_makes_each_part_for_practice(part, count):
    *earlier, (kinds, rng) = _sections(seed=1)[: part + 1]
    first = sum(len(list(section)) for section, _rng in earlier)
    for puzzle, (difficulty, rules) in zip(ALL[first:][:count], kinds, strict=False):
        assert _find(rules, difficulty, rng, set()) == puzzle


def wins_within(game, moves):
    """So many moves of South's, by `Game.play` alone."""
    if game.is_over or moves == 0:
        return game.is_over and game.outcome.winner is Side.SOUTH
    if game.turn is Side.NORTH:
        return all(wins_within(game.play(pit), moves) for pit in game.legal_moves())
    return any(wins_within(game.play(pit), moves - 1) for pit in game.legal_moves())


def has_one_move_that_wins_in_time(puzzle):
    for step, question in enumerate(puzzle.questions):
        game, left = puzzle.game_at(step), puzzle.moves_to_win(step) - 1
        winning = [pit for pit in game.legal_moves() if wins_within(game.play(pit), left)]
        if winning != [question.best] or wins_within(game, left):
            return False
    return True


@pytest.mark.parametrize("rules", puzzles.FORCED_VARIANTS)
def test_a_forced_win_has_one_move_that_wins_in_time(rules):
    for puzzle in random.Random(1).sample([each for each in FORCED if each.rules == rules], 9):
        assert has_one_move_that_wins_in_time(puzzle), puzzle


def test_every_forced_win_begins_quietly_and_ends_won():
    for puzzle in FORCED:
        start = puzzle.game_at(0)
        assert start.play(puzzle.questions[0].best).position.stores == start.position.stores
        assert puzzle.game_at(puzzle.difficulty).outcome.winner is Side.SOUTH


def test_no_daily_puzzle_comes_back_within_two_years_and_no_game_stays_away():
    days = [puzzles.of_the_day(day) for day in range(20_400, 20_400 + 1500)]
    for first in (0, 300, 700):
        assert len({puzzle.id for puzzle in days[first:][:732]}) == 732
    for first in range(len(days) - 30):
        assert {puzzle.rules for puzzle in days[first:][:30]} == set(puzzles.DAILY_VARIANTS)


def test_the_first_releases_puzzles_are_as_they_were():
    first = "\n".join(puzzle.to_json() for puzzle in ALL[:726]) + "\n"
    assert zlib.crc32(first.encode()) == 2034628096


def test_every_day_keeps_its_puzzle():
    days = "\n".join(puzzles.of_the_day(day).to_json() for day in range(732))
    assert zlib.crc32(days.encode()) == 2143067914


def test_the_second_releases_puzzles_are_as_they_were():
    second = "\n".join(puzzle.to_json() for puzzle in ALL[:1242]) + "\n"
    assert zlib.crc32(second.encode()) == 1601401875


def test_the_third_releases_puzzles_are_as_they_were():
    third = "\n".join(puzzle.to_json() for puzzle in ALL[:2052]) + "\n"
    assert zlib.crc32(third.encode()) == 2702083901


@pytest.mark.parametrize("name", VARIANTS)
def test_each_game_has_a_puzzle_a_day_that_stays_away_for_a_year(name):
    last_seen = {}
    for day in range(20_400, 20_400 + 1100):
        own, mixed = puzzles.of_the_day(day, name), puzzles.of_the_day(day)
        assert own.rules == name and (own == mixed or mixed.rules != name)
        assert day - last_seen.get(own.id, 0) >= 366
        assert puzzles.by_id(own.id) == own and not puzzles.is_for_practice(own)
        last_seen[own.id] = day


@pytest.mark.parametrize("name", ["mangala", "bestemshe"])
def test_the_generator_makes_a_games_own_puzzles(name):
    first = next(each for each in ALL[puzzles.OWN_YEARS :] if each.rules == name)
    assert next(year_of(name, 1, ALL[: puzzles.OWN_YEARS])) == first
