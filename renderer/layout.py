"""Where everything is on the picture, in pixels.

A phone shows the picture 310 px wide, so one of its pixels is two and a half of these.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from engine import Rules, Side

Point = tuple[int, int]
# Left, top, right and bottom.
Box = tuple[int, int, int, int]

WIDTH, HEIGHT = 780, 520
CENTRE: Point = (WIDTH // 2, HEIGHT // 2)
WHOLE: Box = (0, 0, WIDTH, HEIGHT)

_ROOM = WIDTH - 24
# A store is wider than a pit, since its count is larger and may have three digits.
_STORE_PITCHES = 1.15
# Distances from the middle line, the same for both sides: a pit's two ends, and the rail.
_INNER, _OUTER, _RAIL = 14, 166, 212


class Shape(NamedTuple):
    """A circle, drawn out by `stretch` both up and down or, if that is negative, sideways."""

    radius: int
    stretch: int

    @property
    def straight(self) -> Point:
        """How far it is drawn out from its centre, across and down."""
        return max(0, -self.stretch), max(0, self.stretch)


@dataclass(frozen=True, slots=True)
class Layout:
    """A board of `width` pits a side, as `bottom` sees it. Places are numbered as in `Position`.

    A hollow holds its count at the end nearest its owner, and its seeds in the rest: the bowl.
    """

    width: int
    clockwise: bool
    has_stores: bool
    bottom: Side = Side.SOUTH

    rail_height: ClassVar[int] = 80
    # From the middle line to the arrows between the pits, and to the hand over a pit.
    arrow_offset: ClassVar[int] = 14
    hand_offset: ClassVar[int] = -14

    @staticmethod
    def of(rules: Rules, bottom: Side) -> "Layout":
        kind = TroughLayout if rules.numbered else Layout
        return kind(rules.pits, rules.clockwise, has_stores=True, bottom=bottom)

    @property
    def pits(self) -> range:
        return range(2 * self.width)

    @property
    def places(self) -> range:
        return range(2 * self.width + 2 * self.has_stores)

    @property
    def pitch(self) -> int:
        """From one column to the next. It is even, so that a mirror image is exact."""
        return int(_ROOM / (self.width + 2 * _STORE_PITCHES * self.has_stores)) // 2 * 2

    @property
    def radius(self) -> int:
        """Of a pit."""
        return min(self.pitch // 2 - 3, 44)

    @property
    def digit_height(self) -> int:
        """Of a pit's count, and of the letter on its key."""
        return 42 if self.width <= 7 else 37

    def score_height(self, count: int) -> int:
        return 54 if count < 100 else self.digit_height

    def count_width(self, place: int) -> int:
        radius = self.hollow(place).radius
        return radius + 18 if place in self.pits else 2 * radius - 14

    def badge_radius(self, place: int) -> int:
        return self.hollow(place).radius - 4

    def row(self, side: Side) -> range:
        return range(side * self.width, (side + 1) * self.width)

    def store(self, side: Side) -> int:
        return 2 * self.width + side

    def side(self, place: int) -> Side:
        return Side(place // self.width if place in self.pits else place - 2 * self.width)

    def heading(self, side: Side) -> int:
        """1 if seeds travel to the right along this side's row, -1 if to the left."""
        return -self.down(side) if self.clockwise else self.down(side)

    def down(self, side: Side) -> int:
        """1 if this side's row is below the middle line, -1 if above."""
        return 1 if side == self.bottom else -1

    def hollow(self, place: int) -> Shape:
        if place in self.pits:
            return Shape(self.radius, (_OUTER - _INNER) // 2 - self.radius)
        radius = min(self._store_pitch // 2 - 4, 50)
        return Shape(radius, _OUTER - radius)

    def centre(self, place: int) -> Point:
        return self._point(place, (_INNER + _OUTER) // 2 if place in self.pits else 0)

    def bowl(self, place: int) -> Shape:
        radius, stretch = self.hollow(place)
        return Shape(radius, max(0, stretch - self._count_room(place) // 2))

    def bowl_centre(self, place: int) -> Point:
        radius, stretch = self.bowl(place)
        return self._point(place, (_INNER if place in self.pits else -_OUTER) + radius + stretch)

    def numeral(self, place: int) -> Point:
        return self._point(place, _OUTER - (39 if place in self.pits else 54))

    def badge(self, place: int) -> Point:
        """The spot for the seeds a place gained, or for a verdict: clear of its count."""
        return self._point(place, _INNER + 14 if place in self.pits else _OUTER - 114)

    def label(self, place: int) -> Point:
        """The spot on the rail for a pit's letter or a store's emblem."""
        return self._point(place, _RAIL)

    @property
    def _store_pitch(self) -> int:
        return (_ROOM - self.width * self.pitch) // 2

    def _count_room(self, place: int) -> int:
        return 64 if place in self.pits else 88

    def _point(self, place: int, offset: int) -> Point:
        side = self.side(place)
        if place in self.pits:
            along = (2 * (place % self.width) - self.width + 1) * self.pitch // 2
        else:
            along = (_ROOM - self._store_pitch) // 2
        return self._turned(side, along, offset)

    def _turned(self, side: Side, along: int, offset: int) -> Point:
        return CENTRE[0] + along * self.heading(side), CENTRE[1] + offset * self.down(side)


class TroughLayout(Layout):
    """The board of Togyzkumalak: each store is a trough that runs beside its owner's row.

    The pits have numbers, so a count lies at the inner end, with the seeds between the two.
    """

    rail_height = 62
    arrow_offset = 66
    hand_offset = 12

    # Distances from the middle line.
    _TROUGH, _INNER, _OUTER, _RAIL = 26, 55, 189, 224
    # From the middle of a trough to its ends.
    _END = _ROOM // 2 - 2

    @property
    def pitch(self) -> int:
        return _ROOM // self.width // 2 * 2

    @property
    def radius(self) -> int:
        return min(self.pitch // 2 - 3, 50)

    @property
    def digit_height(self) -> int:
        return 37

    def score_height(self, count: int) -> int:
        return self.digit_height

    def count_width(self, place: int) -> int:
        return self.radius + 16 if place in self.pits else 84

    def badge_radius(self, place: int) -> int:
        return 33

    def hollow(self, place: int) -> Shape:
        if place in self.pits:
            return Shape(self.radius, (self._OUTER - self._INNER) // 2 - self.radius)
        return Shape(24, 24 - self._END)

    def centre(self, place: int) -> Point:
        if place in self.pits:
            return self._point(place, (self._INNER + self._OUTER) // 2)
        return self._in_trough(place, self._END)

    def bowl_centre(self, place: int) -> Point:
        return self._point(place, self._OUTER - 42) if place in self.pits else self.centre(place)

    def seed_line(self, place: int) -> tuple[Point, Point]:
        """Where the first pair of seeds lies, and the farthest that any seed may."""
        if place in self.pits:
            return self._point(place, self._INNER + 61), self._point(place, self._OUTER - 13)
        return self._in_trough(place, 154), self._in_trough(place, 2 * self._END - 22)

    def numeral(self, place: int) -> Point:
        if place in self.pits:
            return self._point(place, self._INNER + 30)
        return self._in_trough(place, 96)

    def badge(self, place: int) -> Point:
        if place in self.pits:
            return self._point(place, self._INNER + 88)
        return self._in_trough(place, 176)

    def label(self, place: int) -> Point:
        return self._point(place, self._RAIL) if place in self.pits else self._in_trough(place, 28)

    def _in_trough(self, store: int, back: int) -> Point:
        """The point that is `back` from the end where its owner's row ends."""
        return self._turned(self.side(store), self._END - back, self._TROUGH)
