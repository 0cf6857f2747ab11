"""Where everything is on the picture, in pixels."""

from dataclasses import dataclass

from engine import Rules, Side

Point = tuple[int, int]
# Left, top, right and bottom.
Box = tuple[int, int, int, int]

WIDTH, HEIGHT = 960, 480
CENTRE: Point = (WIDTH // 2, HEIGHT // 2)
WHOLE: Box = (0, 0, WIDTH, HEIGHT)
MARGIN = 16
RAIL_HEIGHT = 48

# Distances from the middle line, the same for both sides.
_PIT_OFFSET, _RIM_OFFSET, _COUNT_OFFSET, _RAIL_OFFSET = 68, 106, 149, 202
_VERDICT_OFFSET = 24


@dataclass(frozen=True, slots=True)
class Layout:
    """A board of `width` pits a side, as `bottom` sees it. Places are numbered as in `Position`."""

    width: int
    clockwise: bool
    has_stores: bool
    bottom: Side = Side.SOUTH

    @classmethod
    def of(cls, rules: Rules, bottom: Side) -> "Layout":
        return cls(rules.pits, rules.clockwise, has_stores=True, bottom=bottom)

    @property
    def pits(self) -> range:
        return range(2 * self.width)

    @property
    def places(self) -> range:
        return range(2 * self.width + 2 * self.has_stores)

    @property
    def pitch(self) -> int:
        """From one column to the next. It is even, so that a mirror image is exact."""
        return (WIDTH - 2 * MARGIN) // (self.width + 2 * self.has_stores) // 2 * 2

    @property
    def radius(self) -> int:
        """Of a pit, and of a store's two ends."""
        return min(self.pitch // 2 - 4, 54)

    def store(self, side: Side) -> int:
        return len(self.pits) + side

    def side(self, place: int) -> Side:
        return Side(place // self.width if place in self.pits else place - len(self.pits))

    def stretch(self, place: int) -> int:
        """A hollow is a circle drawn out this far both up and down."""
        return 0 if place in self.pits else _PIT_OFFSET

    def heading(self, side: Side) -> int:
        """1 if seeds travel to the right along this side's row, -1 if to the left."""
        return -self.down(side) if self.clockwise else self.down(side)

    def down(self, side: Side) -> int:
        """1 if this side's row is below the middle line, -1 if above."""
        return 1 if side == self.bottom else -1

    def centre(self, place: int) -> Point:
        return self._point(place, _PIT_OFFSET - self.stretch(place))

    def count(self, place: int) -> Point:
        return self._point(place, _COUNT_OFFSET)

    def badge(self, place: int) -> Point:
        """The spot for the seeds a place gained: a pit's rim, or a store's end with no count."""
        return self._point(place, _RIM_OFFSET if place in self.pits else -_COUNT_OFFSET)

    def verdict(self, pit: int) -> Point:
        """The spot for a tick or a cross: on the rim that faces the middle line."""
        return self._point(pit, _VERDICT_OFFSET)

    def label(self, place: int) -> Point:
        """The spot on the rail for a pit's letter or a store's emblem."""
        return self._point(place, _RAIL_OFFSET)

    def _point(self, place: int, offset: int) -> Point:
        side = self.side(place)
        column = place % self.width if place in self.pits else self.width
        along = (2 * column - self.width + 1) * self.pitch // 2
        return CENTRE[0] + along * self.heading(side), CENTRE[1] + offset * self.down(side)
