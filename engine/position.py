"""Where the seeds are and who moves."""

from dataclasses import dataclass
from enum import IntEnum


class Side(IntEnum):
    """South moves first. The values index any pair that is kept per side."""

    SOUTH = 0
    NORTH = 1

    @property
    def other(self) -> "Side":
        return Side.SOUTH if self else Side.NORTH


@dataclass(frozen=True, slots=True)
class Position:
    """A board at rest.

    Pits are numbered in sowing order, South's from 0 and then North's. A *place* is a pit or a
    store: the two stores take the numbers after the last pit, South's first. A pit in
    `tuzdyks` holds no seeds, and belongs to the player of the other row.
    """

    pits: tuple[int, ...]
    stores: tuple[int, int]
    turn: Side | None
    closed: frozenset[int] = frozenset()
    marked: frozenset[int] = frozenset()
    round: int = 1
    tuzdyks: frozenset[int] = frozenset()

    @property
    def width(self) -> int:
        """Pits a side."""
        return len(self.pits) // 2

    @property
    def places(self) -> tuple[int, ...]:
        """The seeds in every place."""
        return self.pits + self.stores

    def row(self, side: Side) -> range:
        return range(side * self.width, (side + 1) * self.width)

    def seeds_in_row(self, side: Side) -> int:
        return sum(self.pits[side * self.width : (side + 1) * self.width])

    def store(self, side: Side) -> int:
        """The place number of a side's store."""
        return len(self.pits) + side

    def owner(self, pit: int) -> Side:
        """The side whose row the pit is in."""
        return Side.SOUTH if pit < self.width else Side.NORTH

    def tuzdyk(self, side: Side) -> int | None:
        """The pit that a side has won in the other row, if it has."""
        return next((pit for pit in self.tuzdyks if self.owner(pit) is not side), None)

    def may_claim(self, pit: int) -> bool:
        """Whether a pit can become a tuzdyk: one a row, never its last, and no two of a letter."""
        same_letter = (pit + self.width) % len(self.pits)
        return (
            pit != self.row(self.owner(pit))[-1]
            and same_letter not in self.tuzdyks
            and self.tuzdyk(self.owner(pit).other) is None
        )

    def opposite(self, pit: int) -> int:
        return len(self.pits) - 1 - pit

    def letter(self, pit: int) -> str:
        return chr(ord("A") + pit if pit < self.width else ord("a") + pit - self.width)
