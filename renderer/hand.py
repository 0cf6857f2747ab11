"""What shows a move under way: the sowing hand, its trail, and the sign of a skip."""

from functools import lru_cache

from renderer.layout import CENTRE, Layout
from renderer.palette import CREAM, GOLD, HOLLOW, INK, WOOD, Colour
from renderer.sprite import Sketch, Sprite, Stamp


def hand(layout: Layout, place: int, seeds: int, colour: Colour) -> list[Stamp]:
    """A hand that holds `seeds` and reaches for `place`, without hiding what lies there."""
    down = layout.down(layout.side(place))
    x = layout.centre(place)[0]
    y = CENTRE[1] - down * (10 if place in layout.pits else 108)
    stamps = [_hand(down, colour).at((x, y))]
    if seeds:
        stamps.append(_held(seeds, colour).at((x, y)))
    return stamps


@lru_cache(maxsize=64)
def sown(seeds: int, colour: Colour) -> Sprite:
    """How many seeds a lap left in a place."""
    width = 32 + 16 * len(str(seeds))
    sketch = Sketch(width + 6, 38)
    sketch.pill(width + 4, 36, INK)
    sketch.pill(width, 32, colour)
    sketch.text(f"+{seeds}", 27, INK)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=1)
def fast_forward() -> Sprite:
    sketch = Sketch(224, 144)
    sketch.box(220, 140, 30, INK)
    sketch.box(214, 134, 27, GOLD)
    sketch.box(206, 126, 23, INK)
    for x in (-58, 6):
        sketch.polygon([(x, -40), (x + 62, 0), (x, 40)], CREAM)
    return sketch.finish(WOOD)


@lru_cache(maxsize=6)
def _hand(down: int, colour: Colour) -> Sprite:
    sketch = Sketch(100, 96)
    for grow, ink in ((5, INK), (0, colour)):
        sketch.box(62 + grow, 48 + grow, 16, ink)
        sketch.line([(-26, -8 * down), (-40, 12 * down)], 13 + grow, ink)
        for x, length in ((-24, 34), (-8, 39), (8, 37), (24, 30)):
            sketch.line([(x, 8 * down), (x, length * down)], 13 + grow, ink)
    return sketch.finish(WOOD)


@lru_cache(maxsize=128)
def _held(seeds: int, colour: Colour) -> Sprite:
    sketch = Sketch(62, 40)
    sketch.text(str(seeds), 40 if seeds < 100 else 30, INK)
    return sketch.finish(colour)
