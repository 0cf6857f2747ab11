"""A game's rules, put together from a sowing, a capture and an ending."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine import restrictions
from engine.errors import Ban
from engine.hand import Hand
from engine.position import Position, Side
from engine.steps import EndReason


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`str(rules)` is the rules string, with default options left out."""

    pits: int
    seeds: int
    sowing: Callable[[Hand, int], int]
    capture: Callable[[Hand, int], None]
    ending: Callable[[Position, bool], EndReason | None]
    restriction: Callable[[Position, int], Ban | None] = restrictions.none
    # Where the store is sown, a last seed in it earns an extra move.
    sows_store: bool = False
    clockwise: bool = False
    rounds: int = 1
    name: str = ""
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        options = ",".join(f"{key}={value}" for key, value in self.options)
        return f"{self.name}:{options}" if options else self.name

    @property
    def start(self) -> Position:
        return Position((self.seeds,) * (2 * self.pits), (0, 0), Side.SOUTH)

    def ban(self, position: Position, pit: int) -> Ban | None:
        """Why its owner may not play a pit, if they may not."""
        if pit in position.closed:
            return Ban.CLOSED
        if pit in position.marked:
            return Ban.MARKED
        return self.restriction(position, pit) if position.pits[pit] else Ban.EMPTY

    def legal_pits(self, position: Position) -> list[int]:
        if position.turn is None:
            return []
        return [pit for pit in position.row(position.turn) if not self.ban(position, pit)]


@dataclass(frozen=True, slots=True)
class Variant:
    """A named game. `options` lists each option's values, the default first."""

    name: str
    options: Mapping[str, tuple[str, ...]]
    build: Callable[[Mapping[str, str]], Rules]
