"""Which positions are close enough to a game in play for the engine's word on them to be help.

It plays out thousands of moves, so it runs in a search worker.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from engine import Game, Position, Side, new_game

# The first moves from a classic start are common to many games.
OPENING_MOVES = 3
AHEAD, BEHIND = 4, 8
# How far a line that runs through someone else's game stays closed. One's own stays so to its end.
ALONG = 12
# With fewer seeds in play, unrelated games often have the same pits.
FEW_SEEDS = 8


@dataclass(frozen=True, slots=True)
class Contest:
    """A game in play, followed `ahead` moves on. It is `own` if the asker is playing in it."""

    kind: Literal["rated", "puzzle", "computer"]
    game_id: int
    rules: str
    start: str | None
    moves: str
    own: bool
    ahead: int = AHEAD


class _Zone(NamedTuple):
    now: Sequence[int]
    # With the present position.
    ahead: Sequence[int]
    behind: Sequence[int]


class Lookout:
    def __init__(self, contests: Iterable[Contest]) -> None:
        self._now, self._ahead, self._behind = indexes = [
            defaultdict[int, list[Contest]](list) for _ in _Zone._fields
        ]
        for each in contests:
            zone = _zone(each.rules, each.start, each.moves, each.own, each.ahead)
            for index, keys in zip(indexes, zone, strict=True):
                for key in keys:
                    index[key].append(each)

    def coming(self, game: Game) -> set[Contest]:
        """Those that are at this position, or may soon be."""
        return _find(self._ahead, game)

    def near(self, line: Sequence[Game], first: int = 0) -> list[set[Contest]]:
        """For each stage of a game from `first` on, those that its moves' values would help."""
        passed: dict[Contest, int] = {}
        found = []
        for number, stage in enumerate(line):
            passed |= dict.fromkeys(_find(self._now, stage), number)
            if number >= first:
                onward = [self.coming(stage.play(pit)) for pit in stage.legal_moves()]
                along = {each for each, at in passed.items() if each.own or number - at <= ALONG}
                found.append(along.union(self.coming(stage), _find(self._behind, stage), *onward))
        return found


def is_opening(game: Game) -> bool:
    return _pits(game.position) in _opening(str(game.rules))


def _find(index: dict[int, list[Contest]], game: Game) -> set[Contest]:
    if game.is_over:
        return set()
    keys = (_pits(game.position), _with_stores(game.position), _with_name(game))
    return {contest for key in keys for contest in index.get(key, ())}


@lru_cache(maxsize=512)
def _zone(rules: str, start: str | None, moves: str, own: bool, ahead: int) -> _Zone:
    *earlier, game = accumulate(moves, Game.play, initial=new_game(rules, start))
    common = _opening(rules) if game.start == game.rules.start else frozenset()

    def keys(stages: Iterable[Game]) -> Iterator[int]:
        for stage in stages:
            position = stage.position
            if _pits(position) in common:
                # Several games begin alike, so here the game's name counts.
                if own and len(moves) - len(stage.moves) <= OPENING_MOVES:
                    yield _with_name(stage)
            elif own or stage is game or sum(position.pits) >= FEW_SEEDS:
                yield _pits(position)
            else:
                yield _with_stores(position)

    now = [] if _pits(game.position) in common else [_pits(game.position)]
    groups = now, keys(_within(game, ahead)), keys(earlier[-BEHIND:])
    return _Zone(*(array("q", set(group)) for group in groups))


@cache
def _opening(rules: str) -> frozenset[int]:
    return frozenset(_pits(stage.position) for stage in _within(new_game(rules), OPENING_MOVES))


def _within(game: Game, moves: int) -> Iterator[Game]:
    if not game.is_over:
        yield game
        for pit in game.legal_moves() if moves else ():
            yield from _within(game.play(pit), moves - 1)


def _rows(position: Position) -> list[tuple[int, ...]]:
    return [position.pits[: position.width], position.pits[position.width :]]


def _pits(position: Position) -> int:
    """Swapped sides, the other side's turn, other stores or other rules are no disguise."""
    return hash(tuple(sorted(_rows(position))))


def _with_stores(position: Position) -> int:
    rows = _rows(position)
    return hash(tuple(sorted((rows[side], position.stores[side]) for side in Side)))


def _with_name(game: Game) -> int:
    return hash((game.rules.name, _pits(game.position)))
