"""Seethaipandi: one long pussa kanawa sowing, with nobody to play against."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.hand import Hand
from engine.position import Position, Side
from engine.sowing import MAX_LAPS
from engine.steps import Move

START = Position((7, 6, 5, 4, 3, 2, 1) * 2, (0, 0), None)


class Halt(Enum):
    """Why the sowing is over."""

    HOME = auto()
    EMPTY_PIT = auto()


@dataclass(frozen=True, slots=True)
class Solitaire:
    """`next_pit` is the pit to lift next: None until one is chosen."""

    next_pit: int | None = None
    position: Position = START
    laps: int = 0
    last_move: Move | None = None

    @property
    def halt(self) -> Halt | None:
        if self.next_pit is None or self.laps == 0:
            return None
        if self.position == START:
            return Halt.HOME
        return None if self.position.pits[self.next_pit] else Halt.EMPTY_PIT

    def sow(self, laps: int = MAX_LAPS) -> "Solitaire":
        """Go on for `laps` laps, or until the sowing halts. They count as one move."""
        if self.next_pit is None or self.halt or laps < 1:
            return self
        hand = Hand(self.position, Side.SOUTH, sows_store=False)
        pit, now = self.next_pit, self
        while not now.halt and now.laps < self.laps + laps:
            pit = hand.after[hand.lap(pit)]
            now = Solitaire(pit, Position(tuple(hand.places[:-2]), (0, 0), None), now.laps + 1)
        move = Move(self.position, self.next_pit, tuple(hand.steps))
        return Solitaire(pit, now.position, now.laps, move)
