"""The board while a move is being made. Every change is written down as a step."""

from functools import cache

from engine.position import Position, Side
from engine.steps import Capture, CaptureRule, Drop, Lift, NewTuzdyk, Step, Sweep, Toll

# A long move drops thousands of seeds, so equal steps are shared.
_drop = cache(Drop)


@cache
def _route(width: int, store_of: Side | None, closed: frozenset[int]) -> dict[int, int]:
    """For each place that is sown, the next one."""
    ring = list(range(2 * width))
    if store_of is not None:
        ring.insert((store_of + 1) * width, 2 * width + store_of)
    ring = [place for place in ring if place not in closed]
    return dict(zip(ring, ring[1:] + ring[:1], strict=True))


class Hand:
    """The mover's hand over a scratch copy of the board."""

    def __init__(self, before: Position, side: Side, *, sows_store: bool) -> None:
        self.before = before
        self.side = side
        self.places = list(before.places)
        self.tuzdyks = before.tuzdyks
        self.steps: list[Step] = []
        self.after = _route(before.width, side if sows_store else None, before.closed)

    def in_store(self, place: int) -> bool:
        return place >= len(self.before.pits)

    def liftable(self, pit: int) -> bool:
        return self.places[pit] > 0 and pit not in self.before.marked

    def lap(self, pit: int, *, skip_origin: bool = False, leave: int = 0) -> int:
        """Sow all but `leave` seeds of one pit, and return the place of the last seed."""
        places, after, note = self.places, self.after, self.steps.append
        seeds, places[pit] = places[pit] - leave, leave
        note(Lift(pit, seeds, leave))
        place = pit
        for _ in range(seeds):
            place = after[place]
            if skip_origin and place == pit:
                place = after[place]
            places[place] += 1
            note(_drop(place))
        for tuzdyk in sorted(self.tuzdyks):
            if places[tuzdyk]:
                holder = self.before.owner(tuzdyk).other
                note(Toll(tuzdyk, self._bank(tuzdyk, holder), holder))
        return place

    def capture(self, pit: int, rule: CaptureRule) -> None:
        self.steps.append(Capture(pit, self._bank(pit, self.side), self.side, rule))

    def claim(self, pit: int) -> None:
        self.capture(pit, CaptureRule.TUZDYK)
        self.tuzdyks |= {pit}
        self.steps.append(NewTuzdyk(pit, self.side))

    def sweep(self, *, across: bool = False) -> None:
        """Each row goes to its owner's store, or with `across` to the other's."""
        for pit in range(len(self.before.pits)):
            if self.places[pit]:
                owner = self.before.owner(pit)
                side = owner.other if across else owner
                self.steps.append(Sweep(pit, self._bank(pit, side), side))

    def position(self, turn: Side) -> Position:
        *pits, south, north = self.places
        old = self.before
        return Position(
            tuple(pits), (south, north), turn, old.closed, old.marked, old.round, self.tuzdyks
        )

    def _bank(self, pit: int, side: Side) -> int:
        seeds, self.places[pit] = self.places[pit], 0
        self.places[self.before.store(side)] += seeds
        return seeds
