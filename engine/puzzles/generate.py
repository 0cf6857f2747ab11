"""Finding puzzles in the endings of random games."""

import itertools
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine import search
from engine.game import Game, new_game
from engine.notation import format_position
from engine.position import Position, Side
from engine.puzzles import (
    DAILY,
    DAILY_VARIANTS,
    DIFFICULTIES,
    FORCED_VARIANTS,
    SECOND_YEAR,
    Line,
    Puzzle,
    Question,
    forced,
)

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
_OWARE_FOR_PRACTICE, _RELAYS_FOR_PRACTICE = 150, 360
# In these, every late position of a random game is tried, and not only the first.
_SLOW_TO_PLAY_OUT = (*_RELAY_VARIANTS, "togyzkumalak", "bestemshe", "mangala")
_SECONDS_TO_PROVE = 5
_REFUTATION_MOVES = 4


class _UnprovenError(Exception):
    pass


def generate(count: int, seed: int) -> Iterator[Puzzle]:
    """Games and difficulties take turns, so that any run of puzzles is mixed."""
    seen = set[tuple[int, ...]]()
    found = (
        _find(rules, difficulty, rng, seen)
        for kinds, rng in _sections(seed)
        for difficulty, rules in kinds
    )
    return itertools.islice(found, count)


def _sections(seed: int) -> list[tuple[Iterable[tuple[int, str]], random.Random]]:
    """The file's parts. Each has its own random numbers, so that a new one changes no other."""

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
        (kinds("togyzkumalak", "bestemshe", "mangala"), random.Random(f"{seed} even captures")),
    ]


def _find(rules: str, difficulty: int, rng: random.Random, seen: set[tuple[int, ...]]) -> Puzzle:
    by_difficulty = _SEEDS_IN_RELAYS if rules in _RELAY_VARIANTS else _SEEDS_IN_PLAY
    seeds = _SEEDS_IN_FORCED.get(rules, by_difficulty[difficulty])
    make = forced.puzzle if rules in FORCED_VARIANTS else _puzzle
    endings = _endings(rules, seeds, rng)
    while True:
        game = next(endings)
        with suppress(_UnprovenError):
            puzzle = None if game.position.pits in seen else make(game, difficulty)
            if puzzle:
                seen.add(game.position.pits)
                return puzzle


def greedy_moves(game: Game) -> set[str]:
    """The moves that put the most seeds in South's store at once."""
    gains = {pit: game.play(pit).position.stores[Side.SOUTH] for pit in game.legal_moves()}
    return {pit for pit, gain in gains.items() if gain == max(gains.values())}


def _endings(rules: str, seeds: range, rng: random.Random) -> Iterator[Game]:
    """Positions from random play, turned so that South is to move."""
    for game in _random_play(rules, seeds, rng):
        if sum(game.position.pits) in seeds and len(game.legal_moves()) >= 3:
            position = _turned(game.position) if game.turn is Side.NORTH else game.position
            yield new_game(rules, format_position(position))


def _turned(position: Position) -> Position:
    pits, width = position.pits, position.width
    tuzdyks = frozenset((pit + width) % len(pits) for pit in position.tuzdyks)
    return Position(pits[width:] + pits[:width], position.stores[::-1], Side.SOUTH, tuzdyks=tuzdyks)


def _random_play(rules: str, seeds: range, rng: random.Random) -> Iterator[Game]:
    while True:
        game = new_game(rules)
        while not game.is_over and sum(game.position.pits) >= seeds.stop:
            game = game.play(rng.choice(game.legal_moves()))
        yield game
        while rules in _SLOW_TO_PLAY_OUT and not game.is_over and sum(game.position.pits) in seeds:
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


def _proven(game: Game) -> list[search.Analysis]:
    values = search.rate_moves(game, _SECONDS_TO_PROVE)
    if not all(value.exact for value in values):
        raise _UnprovenError
    return sorted(values, key=lambda value: (-value.margin, value.best))
