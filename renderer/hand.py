"""What shows a move under way: the sowing hand, and the sign of a skip."""

from functools import lru_cache

from renderer.layout import CENTRE, Layout
from renderer.palette import CREAM, GOLD, HOLLOW, INK, WOOD, Colour
from renderer.sprite import Sketch, Sprite, Stamp


@lru_cache(maxsize=1024)
def hand(layout: Layout, place: int, seeds: int, colour: Colour) -> Stamp:
    """A hand that holds `seeds` and reaches for `place`, without hiding its count."""
    down = layout.down(layout.side(place))
    x = layout.centre(place)[0]
    y = CENTRE[1] + down * (layout.hand_offset if place in layout.pits else -124)
    return _hand(seeds, down, colour).at((x, y))


@lru_cache(maxsize=1)
def fast_forward() -> Sprite:
    sketch = Sketch(224, 144)
    sketch.box(220, 140, 30, INK)
    sketch.box(214, 134, 27, GOLD)
    sketch.box(206, 126, 23, INK)
    for x in (-58, 6):
        sketch.polygon([(x, -40), (x + 62, 0), (x, 40)], CREAM)
    return sketch.finish(WOOD)


@lru_cache(maxsize=256)
def _hand(seeds: int, down: int, colour: Colour) -> Sprite:
    sketch = Sketch(100, 100)
    for grow, ink in ((5, INK), (0, colour)):
        sketch.box(62 + grow, 50 + grow, 16, ink)
        sketch.line([(-26, -8 * down), (-40, 12 * down)], 13 + grow, ink)
        for x, length in ((-24, 35), (-8, 40), (8, 38), (24, 31)):
            sketch.line([(x, 8 * down), (x, length * down)], 13 + grow, ink)
    if seeds:
        sketch.text(str(seeds), 34, INK, widest=52)
    return sketch.finish(HOLLOW)
