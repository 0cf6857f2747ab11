"""What searches answer. A probe asks: does the mover end at least this far ahead?"""

from collections.abc import Callable, Sequence
from typing import Protocol

from engine.game import Game
from engine.position import Position, Side

MAX_DEPTH = 500
# The transposition table at full strength.
TABLE_MB = 128

# Takes a depth of 1 or more moves, and a target. Returns a margin for the mover and whether it is
# proven. A margin that reaches the target is a lower bound; any other is an upper bound.
Probe = Callable[[int, int], tuple[int, bool]]


class Searcher(Protocol):
    """One search. Once it is stopped, its probes return at once, and their answers mean nothing."""

    @property
    def nodes(self) -> int: ...

    def probe(self, game: Game) -> Probe: ...

    def stop(self) -> None: ...


class Estimator(Protocol):
    """One search of one position over a learned evaluation. It proves nothing."""

    @property
    def nodes(self) -> int: ...

    def best_of(self, moves: Sequence[str], depth: int) -> tuple[str, float] | None: ...

    def stop(self) -> None: ...


def lead(position: Position, side: Side) -> int:
    return position.stores[side] - position.stores[side.other]


def limits(game: Game, side: Side) -> tuple[int, int]:
    """The least and the most that the final margin of `side` can be."""
    position = game.position
    if not game.is_over and position.round < game.rules.rounds:
        return -sum(position.places), sum(position.places)
    return lead(position, side) - sum(position.pits), lead(position, side) + sum(position.pits)
