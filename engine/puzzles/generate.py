"""Finds puzzles in the endings of random games."""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from engine import search
from engine.game import Game, new_game
from engine.notation import format_position
from engine.position import Position, Side
from engine.puzzles import (
    DAILY,
    DAILY_VARIANTS,
    DIFFICULTIES,
    FORCED_VARIANTS,
    PUZZLE_VARIANTS,
    SECOND_YEAR,
    Line,
    Puzzle,
    Question,
    forced,
)
from engine.search.choice import Choice, Option

CLEAR_MARGIN = 4
# By difficulty: few enough seeds that a person can work it out.
_SEEDS_IN_PLAY = {1: range(6, 11), 2: range(9, 15), 3: range(12, 19)}
# Relays are harder to follow, so they have fewer.
_SEEDS_IN_RELAYS = {1: range(6, 11), 2: range(8, 13), 3: range(10, 16)}
_SEEDS_IN_FORCED = {
    "oware": range(12, 23),
    "togyzkumalak": range(24, 49),
    "bestemshe": range(12, 23),
}
_RELAY_VARIANTS = ("congkak", "avalanche")
_OWARE_FOR_PRACTICE, _RELAYS_FOR_PRACTICE, _OTHERS_FOR_PRACTICE = 150, 360, 450
# In these, every late position of a random game is tried, and not only the first.
_SLOW_TO_PLAY_OUT = (*_RELAY_VARIANTS, "togyzkumalak", "bestemshe", "mangala")
# A game's own daily puzzles have these difficulties in turn, and so many seeds if not forced.
_DAILY_DIFFICULTIES = (1, 2, 1, 2, 1, 3)
_SEEDS_IN_DAILY = range(9, 15)
_SEEDS_IN_DAILY_RELAYS = {"congkak": range(8, 12), "avalanche": range(10, 12)}
_GLANCE_DEPTH = 16
_SECONDS_TO_PROVE = 5
_REFUTATION_MOVES = 4


class _UnprovenError(Exception):
    pass


def generate(count: int, seed: int) -> Iterator[Puzzle]:
    """Yield the first `count` puzzles in the file's order. The same seed gives the same ones."""
    return itertools.islice(_whole_file(seed), count)


def _whole_file(seed: int) -> Iterator[Puzzle]:
    seen, earlier = set[tuple[int, ...]](), []
    for kinds, rng in _sections(seed):
        for difficulty, rules in kinds:
            earlier.append(_find(rules, difficulty, rng, seen))
            yield earlier[-1]
    for rules in PUZZLE_VARIANTS:
        yield from year_of(rules, seed, earlier)


def year_of(rules: str, seed: int, earlier: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Yield a year of daily puzzles in one game, none with the pits of an earlier puzzle."""
    seen = {each.game_at(0).position.pits for each in earlier if each.rules == rules}
    rng = random.Random(f"{seed} {rules}")
    difficulties = list(itertools.islice(itertools.cycle(_DAILY_DIFFICULTIES), DAILY))
    if rules in FORCED_VARIANTS:
        yield from (_find(rules, difficulty, rng, seen) for difficulty in difficulties)
        return
    # This loads the compiled search.
    search.analyse(new_game(rules), 0.01)
    found = _longest_wanted(rules, Counter(difficulties), rng, seen)
    spare: dict[int, list[Puzzle]] = {difficulty: [] for difficulty in DIFFICULTIES}
    for difficulty in difficulties:
        while not spare[difficulty]:
            puzzle = next(found)
            spare[puzzle.difficulty].append(puzzle)
        yield spare[difficulty].pop(0)


def _longest_wanted(
    rules: str, wanted: Counter[int], rng: random.Random, seen: set[tuple[int, ...]]
) -> Iterator[Puzzle]:
    """Make the longest puzzle still wanted of each ending, so one search serves all lengths."""
    seeds = _SEEDS_IN_DAILY_RELAYS.get(rules, _SEEDS_IN_DAILY)
    for game in _endings(rules, seeds, rng, play_on=True):
        if game.position.pits in seen or not _looks_promising(game):
            continue
        seen.add(game.position.pits)
        longest = None
        with suppress(_UnprovenError):
            for difficulty in sorted(+wanted):
                if not (puzzle := _puzzle(game, difficulty)):
                    break
                longest = puzzle
        if longest:
            wanted[longest.difficulty] -= 1
            yield longest


def _looks_promising(game: Game) -> bool:
    """Say whether a shallow search finds one clearly best move that is not the greedy one.

    It turns most positions away at a small part of the cost of a proof.
    """
    # Importing it compiles it, unless a search has loaded it from the cache.
    from engine.search.compiled.searchers import searcher

    greedy, options = greedy_moves(game), Choice(game, [game.legal_moves()]).options
    with searcher(game.rules, None, fresh=True) as shallow:
        probes = {each: shallow.probe(each.after) for each in options if not each.after.is_over}

        def reaches(option: Option, margin: int) -> bool:
            if not option.low < margin <= option.high:
                return margin <= option.low
            if option.again:
                return probes[option](_GLANCE_DEPTH, margin)[0] >= margin
            return probes[option](_GLANCE_DEPTH, 1 - margin)[0] <= -margin

        # Margins go up in twos, since a seed that one side gains the other loses.
        margin = min(each.low for each in options)
        while any(each.move not in greedy for each in options):
            if len(options) == 1:
                return reaches(options[0], margin - 2 + CLEAR_MARGIN)
            margin += 2
            options = [each for each in options if reaches(each, margin)]
    return False


def _sections(seed: int) -> list[tuple[Iterable[tuple[int, str]], random.Random]]:
    """List the parts that mix games. Each has its own random numbers, so none changes another."""

    def kinds(*games: str) -> Iterator[tuple[int, str]]:
        return itertools.cycle(itertools.product(DIFFICULTIES, games))

    # Mostly Oware, which makes a third of both years together.
    second_year = list(itertools.islice(kinds(*DAILY_VARIANTS, *["oware"] * 3), DAILY))
    random.Random(seed).shuffle(second_year)
    return [
        (itertools.islice(kinds("kalah", "walak-pussa"), SECOND_YEAR), random.Random(seed)),
        (second_year, random.Random(f"{seed} second year")),
        (itertools.islice(kinds("oware"), _OWARE_FOR_PRACTICE), random.Random(f"{seed} practice")),
        (
            itertools.islice(kinds(*_RELAY_VARIANTS), _RELAYS_FOR_PRACTICE),
            random.Random(f"{seed} relays"),
        ),
        (
            itertools.islice(kinds("togyzkumalak", "bestemshe", "mangala"), _OTHERS_FOR_PRACTICE),
            random.Random(f"{seed} even captures"),
        ),
    ]


def _find(rules: str, difficulty: int, rng: random.Random, seen: set[tuple[int, ...]]) -> Puzzle:
    by_difficulty = _SEEDS_IN_RELAYS if rules in _RELAY_VARIANTS else _SEEDS_IN_PLAY
    seeds = _SEEDS_IN_FORCED.get(rules, by_difficulty[difficulty])
    make = forced.puzzle if rules in FORCED_VARIANTS else _puzzle
    endings = _endings(rules, seeds, rng, play_on=rules in _SLOW_TO_PLAY_OUT)
    while True:
        game = next(endings)
        with suppress(_UnprovenError):
            puzzle = None if game.position.pits in seen else make(game, difficulty)
            if puzzle:
                seen.add(game.position.pits)
                return puzzle


def greedy_moves(game: Game) -> set[str]:
    """Return the moves that put the most seeds in South's store at once."""
    gains = {pit: game.play(pit).position.stores[Side.SOUTH] for pit in game.legal_moves()}
    return {pit for pit, gain in gains.items() if gain == max(gains.values())}


def _endings(rules: str, seeds: range, rng: random.Random, *, play_on: bool) -> Iterator[Game]:
    """Yield positions from random play, turned so that South is to move."""
    for game in _random_play(rules, seeds, rng, play_on):
        if sum(game.position.pits) in seeds and len(game.legal_moves()) >= 3:
            position = _turned(game.position) if game.turn is Side.NORTH else game.position
            yield new_game(rules, format_position(position))


def _turned(position: Position) -> Position:
    pits, width = position.pits, position.width
    tuzdyks = frozenset((pit + width) % len(pits) for pit in position.tuzdyks)
    return Position(pits[width:] + pits[:width], position.stores[::-1], Side.SOUTH, tuzdyks=tuzdyks)


def _random_play(rules: str, seeds: range, rng: random.Random, play_on: bool) -> Iterator[Game]:
    while True:
        game = new_game(rules)
        while not game.is_over and sum(game.position.pits) >= seeds.stop:
            game = game.play(rng.choice(game.legal_moves()))
        yield game
        while play_on and not game.is_over and sum(game.position.pits) in seeds:
            game = game.play(rng.choice(game.legal_moves()))
            yield game


def _puzzle(game: Game, difficulty: int) -> Puzzle | None:
    # Most positions fail here, and one best move is quicker to prove than every move's margin.
    found = search.analyse(game, _SECONDS_TO_PROVE)
    if not found.exact or found.best in greedy_moves(game):
        return None
    best = _clear_best(game)
    if best is None:
        return None
    # The stores are set so that the best move wins by 2, and so every other move loses.
    (south, north), shift = game.position.stores, (best.margin - 2) // 2
    if min(south - shift, north + shift) < 0:
        return None
    start = Position(game.position.pits, (south - shift, north + shift), Side.SOUTH)
    game = new_game(str(game.rules), format_position(start))

    stages = []
    for _ in range(difficulty):
        if not (best := _clear_best(game)):
            return None
        stages.append((game, best.best))
        game = _until_south_chooses(game.play(best.best))
    questions = tuple(_question(stage, answer) for stage, answer in stages)
    return Puzzle(str(game.rules), format_position(start), questions)


def _question(game: Game, best: str) -> Question:
    lines = {}
    for value in sorted(_proven(game), key=lambda value: value.best):
        after = end = game.play(value.best)
        if value.best == best:
            end = _until_south_chooses(after)
        while value.best != best and not end.is_over and _goes_on(after, end):
            end = end.play(_proven(end)[0].best)
        lines[value.best] = Line(value.margin, end.moves[len(after.moves) :])
    return Question(best, lines)


def _goes_on(start: Game, now: Game) -> bool:
    """A refutation is a few moves long, and never stops in the middle of North's turn."""
    shown = now.moves[len(start.moves) :]
    return len(shown) < _REFUTATION_MOVES or now.turn is Side.NORTH


def _until_south_chooses(game: Game) -> Game:
    while not game.is_over and (game.turn is Side.NORTH or len(game.legal_moves()) == 1):
        game = game.play(_proven(game)[0].best)
    return game


def _clear_best(game: Game) -> search.Analysis | None:
    if len(game.legal_moves()) < 2:
        return None
    best, second, *_ = _proven(game)
    return best if best.margin - second.margin >= CLEAR_MARGIN else None


@lru_cache(maxsize=256)
def _proven(game: Game) -> list[search.Analysis]:
    values = search.rate_moves(game, _SECONDS_TO_PROVE)
    if not all(value.exact for value in values):
        raise _UnprovenError
    return sorted(values, key=lambda value: (-value.margin, value.best))
