"""What tells the sides apart: their emblems, their lettered rails and the final score."""

import math
from functools import lru_cache

from engine import Position, Side
from renderer.layout import RAIL_HEIGHT, Layout
from renderer.palette import CREAM, GOLD, INK, RAIL, SIDE_COLOURS, WOOD, mix
from renderer.sprite import Sketch, Sprite, Stamp, Vector, polar


@lru_cache(maxsize=32)
def rail(layout: Layout, side: Side, lit: bool) -> Stamp:
    """The strip with a side's pit letters, `lit` in the side's colour when it is to move."""
    pits = [pit for pit in layout.pits if layout.side(pit) is side]
    labelled = [*pits, layout.store(side)] if layout.has_stores else pits
    (first, y), (last, _) = layout.label(labelled[0]), layout.label(labelled[-1])
    middle, length = (first + last) // 2, abs(last - first) + 76
    colour = SIDE_COLOURS[side]

    sketch = Sketch(length + 4, RAIL_HEIGHT + 4)
    sketch.pill(length, RAIL_HEIGHT, mix(WOOD, CREAM, 0.3), (0, 1.5))
    sketch.pill(length, RAIL_HEIGHT, INK)
    if lit:
        sketch.pill(length - 4, RAIL_HEIGHT - 4, CREAM)
    sketch.pill(length - 9, RAIL_HEIGHT - 9, mix(colour, CREAM, 1 / 6) if lit else RAIL)

    lettering = Position((0,) * len(pits) * 2, (0, 0), None)
    unlit = mix(colour, CREAM, 1 / 3) if layout.has_stores else CREAM
    for pit in pits:
        at = (layout.label(pit)[0] - middle, -3 if side is Side.NORTH else 0)
        sketch.text(lettering.letter(pit), 37, INK if lit else unlit, at)
    if layout.has_stores:
        emblem(sketch, side, 13, (last - middle, 0))
    return sketch.finish(WOOD).at((middle, y))


@lru_cache(maxsize=8)
def plaque(score: tuple[int, int], winner: Side | None, left: Side) -> Sprite:
    """The final score, with a crown for the winner. `left` owns the store on the left."""
    sketch = Sketch(476, 192)
    sketch.box(470, 184, 30, INK, (2, 3))
    sketch.box(470, 184, 30, INK)
    sketch.box(464, 178, 27, GOLD)
    sketch.box(456, 170, 23, RAIL)
    for side, x in ((left, -120), (left.other, 120)):
        won = side is winner
        emblem(sketch, side, 21, (x, -19 if won else -36))
        if won:
            _crown(sketch, (x, -42))
        sketch.text(str(score[side]), 72, GOLD if won else CREAM, (x, 42))
    for y in (32, 52) if winner is None else (42,):
        sketch.pill(40, 8, CREAM, (0, y))
    return sketch.finish(WOOD)


def emblem(sketch: Sketch, side: Side, radius: float, at: Vector) -> None:
    """South's circle or North's diamond."""
    corners, reach = (36, radius) if side is Side.SOUTH else (4, radius * 1.1)
    # The dark border sets it off from a rail that is lit in the same colour.
    for border, edge in ((4, INK), (0, CREAM)):
        outline = [polar(reach + border, math.tau * i / corners) for i in range(corners)]
        sketch.polygon([(at[0] + x, at[1] + y) for x, y in outline], SIDE_COLOURS[side], edge)


def _crown(sketch: Sketch, base: Vector) -> None:
    outline = [(-24, 0), (-32, -26), (-14, -15), (0, -32), (14, -15), (32, -26), (24, 0)]
    points = [(base[0] + x, base[1] + y) for x, y in outline]
    sketch.polygon(points, GOLD)
    for tip in points[1::2]:
        sketch.pill(9, 9, GOLD, tip)
