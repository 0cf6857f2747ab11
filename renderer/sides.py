"""What tells the sides apart: their emblems, their tuzdyks and the final score."""

import math
from functools import lru_cache

from engine import Side
from renderer.layout import Shape
from renderer.palette import CREAM, GOLD, HOLLOW, INK, RAIL, SIDE_COLOURS, WOOD, mix
from renderer.sprite import Sketch, Sprite, Vector, polar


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
        sketch.text(str(score[side]), 60, GOLD if won else CREAM, (x, 42))
    for y in (32, 52) if winner is None else (42,):
        sketch.pill(40, 8, CREAM, (0, y))
    return sketch.finish(WOOD)


@lru_cache(maxsize=8)
def tuzdyk(shape: Shape, owner: Side, emblem_y: int) -> Sprite:
    """A pit lined with its owner's colour, and holding their emblem."""
    width, height = 2 * shape.radius, 2 * (shape.radius + shape.stretch)
    sketch = Sketch(width, height)
    sketch.pill(width - 2, height - 2, SIDE_COLOURS[owner])
    sketch.pill(width - 14, height - 14, mix(INK, SIDE_COLOURS[owner], 0.5))
    emblem(sketch, owner, 19, (0, emblem_y))
    return sketch.finish(HOLLOW)


def emblem(sketch: Sketch, side: Side, radius: float, at: Vector) -> None:
    """South's circle or North's diamond."""
    corners, reach = (36, radius) if side is Side.SOUTH else (4, radius * 1.15)
    # The dark border sets it off from the wood.
    for border, edge in ((4, INK), (0, CREAM)):
        outline = [polar(reach + border, math.tau * i / corners) for i in range(corners)]
        sketch.polygon([(at[0] + x, at[1] + y) for x, y in outline], SIDE_COLOURS[side], edge)


def _crown(sketch: Sketch, base: Vector) -> None:
    outline = [(-24, 0), (-32, -26), (-14, -15), (0, -32), (14, -15), (32, -26), (24, 0)]
    points = [(base[0] + x, base[1] + y) for x, y in outline]
    sketch.polygon(points, GOLD)
    for tip in points[1::2]:
        sketch.pill(9, 9, GOLD, tip)
