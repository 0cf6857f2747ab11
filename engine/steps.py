"""What a move reports about itself, so that pictures and sentences need know no rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from engine.position import Position, Side


class EndReason(StrEnum):
    """Why play on the board stopped."""

    EMPTY_ROW = "empty_row"
    EMPTY_BOARD = "empty_board"
    MAJORITY = "majority"
    NO_MOVE = "no_move"
    REPETITION = "repetition"
    TOO_FEW_SEEDS = "too_few_seeds"


class CaptureRule(StrEnum):
    """What allowed a capture."""

    OPPOSITE = "opposite"
    TWOS_AND_THREES = "twos_and_threes"
    EATING = "eating"
    EVEN = "even"
    TUZDYK = "tuzdyk"


@dataclass(frozen=True, slots=True)
class Lift:
    """`seeds` go from a pit into the hand, and `left` stay behind: a lap begins."""

    pit: int
    seeds: int
    left: int = field(default=0, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Drop:
    """One seed falls from the hand into a pit or store."""

    place: int


@dataclass(frozen=True, slots=True)
class Capture:
    """All seeds of a pit are won by `side`."""

    pit: int
    seeds: int
    side: Side
    rule: CaptureRule = field(default=CaptureRule.OPPOSITE, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class NewTuzdyk:
    """The pit that was just captured belongs to `side` from now on."""

    pit: int
    side: Side


@dataclass(frozen=True, slots=True)
class Toll:
    """The seeds that a lap dropped in a tuzdyk go to the store of `side`, whoever sowed them."""

    pit: int
    seeds: int
    side: Side


@dataclass(frozen=True, slots=True)
class Spared:
    """A capture is called off, because it would take all the opponent's seeds."""


@dataclass(frozen=True, slots=True)
class LapLimit:
    """The sowing is cut short, because it might never end."""


@dataclass(frozen=True, slots=True)
class ExtraMove:
    """The last seed fell in the mover's store, so they move again."""


@dataclass(frozen=True, slots=True)
class Pass:
    """`side` has nothing to sow and is passed over."""

    side: Side


@dataclass(frozen=True, slots=True)
class End:
    """The round is over. The sweep follows."""

    reason: EndReason


@dataclass(frozen=True, slots=True)
class Sweep:
    """All seeds of a pit go to the store of `side`, who in most games owns it."""

    pit: int
    seeds: int
    side: Side


@dataclass(frozen=True, slots=True)
class NewRound:
    """The stores, which held `score`, are laid out again as `position`."""

    score: tuple[int, int]
    position: Position


Step = (
    Lift
    | Drop
    | Toll
    | Capture
    | NewTuzdyk
    | Spared
    | LapLimit
    | ExtraMove
    | Pass
    | End
    | Sweep
    | NewRound
)
_S = TypeVar("_S", bound=Step)


@dataclass(frozen=True, slots=True)
class Move:
    """One move: where it began and everything it did."""

    before: Position
    pit: int
    steps: tuple[Step, ...]

    @property
    def side(self) -> Side:
        return self.before.owner(self.pit)

    @property
    def letter(self) -> str:
        return self.before.letter(self.pit)

    @property
    def landing(self) -> int:
        """The place where the last seed fell."""
        return self.all(Drop)[-1].place

    @property
    def laps(self) -> int:
        return len(self.all(Lift))

    def all(self, kind: type[_S]) -> list[_S]:
        """The steps of one kind, in order."""
        return [step for step in self.steps if isinstance(step, kind)]


def apply_steps(places: list[int], steps: Iterable[Step]) -> None:
    """Move the seeds in `places` (see `Position.places`) as the steps say."""
    for step in steps:
        match step:
            case Drop(place):
                places[place] += 1
            case Lift(pit, seeds):
                places[pit] -= seeds
            case Capture(pit, seeds, side) | Sweep(pit, seeds, side) | Toll(pit, seeds, side):
                places[pit] -= seeds
                places[side - 2] += seeds
            case NewRound(_, position):
                places[:] = position.places
