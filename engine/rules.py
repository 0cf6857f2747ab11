"""A game's rules, put together from a sowing, a capture and an ending."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine import captures, restrictions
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
    # At the end, the seeds left in a row go to the player of the other, empty one.
    sweeps_across: bool = False
    clockwise: bool = False
    # The game's players number each row's pits from 1, in sowing order.
    numbered: bool = False
    rounds: int = 1
    name: str = ""
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        options = ",".join(f"{key}={value}" for key, value in self.options)
        return f"{self.name}:{options}" if options else self.name

    @property
    def start(self) -> Position:
        return Position((self.seeds,) * (2 * self.pits), (0, 0), Side.SOUTH)

    @property
    def has_tuzdyks(self) -> bool:
        return self.capture is captures.even_or_tuzdyk

    def pit_name(self, pit: int | str) -> str:
        """A pit as its players call it, given its place in `Position.pits` or its letter."""
        if isinstance(pit, str):
            return str(ord(pit.upper()) - ord("A") + 1) if self.numbered else pit
        return str(pit % self.pits + 1) if self.numbered else self.start.letter(pit)

    def ban(self, position: Position, pit: int) -> Ban | None:
        """Why its owner may not play a pit, if they may not."""
        if pit in position.closed:
            return Ban.CLOSED
        if pit in position.marked:
            return Ban.MARKED
        if pit in position.tuzdyks:
            return Ban.TUZDYK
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
