"""Counts, and the marks on pits. Each differs from the others in shape, not only in colour."""

import math
from functools import lru_cache

from renderer.layout import Shape
from renderer.palette import CREAM, GOLD, GREEN, HOLLOW, INK, RED, WOOD, Colour, mix
from renderer.sprite import Sketch, Sprite, Vector, polar

_DASHES, _DASH_STEPS = 14, 10


@lru_cache(maxsize=512)
def numeral(count: int, height: int, widest: int, colour: Colour) -> Sprite:
    sketch = Sketch(widest + 2, height + 2)
    sketch.text(str(count), height, colour, widest=widest)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=48)
def ring(shape: Shape, colour: Colour) -> Sprite:
    """An unbroken line round a pit or store."""
    width, height = (2 * (shape.radius + straight) for straight in shape.straight)
    sketch = Sketch(width + 10, height + 10)
    for grow, ink in ((9, INK), (6, colour), (-6, INK), (-8, None)):
        sketch.pill(width + grow, height + grow, ink)
    return sketch.finish(WOOD)


@lru_cache(maxsize=16)
def dashed_ring(shape: Shape) -> Sprite:
    radius, stretch = shape
    sketch = Sketch(2 * radius + 12, 2 * (radius + stretch) + 12)
    for index in range(_DASHES):
        shares = ((index + step / _DASH_STEPS / 2 - 0.25) / _DASHES for step in range(_DASH_STEPS))
        dash = [_on_rim(shape, share) for share in shares]
        sketch.line(dash, 9, INK)
        sketch.line(dash, 6, CREAM)
    return sketch.finish(WOOD)


@lru_cache(maxsize=16)
def arrow(radius: int, heading: int, colour: Colour) -> Sprite:
    sketch = Sketch(2 * radius, 2 * radius)
    outline = [(-23, -7), (2, -7), (2, -20), (26, 0), (2, 20), (2, 7), (-23, 7)]
    sketch.polygon([(x * heading * radius / 40, y * radius / 40) for x, y in outline], colour)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=128)
def burst(seeds: int, radius: int, heading: int, colour: Colour) -> Sprite:
    """How many seeds were captured from a pit, and the way to the store that they went to."""
    reach = max(radius - 1, 33)
    sketch = Sketch(2 * reach + 6, 2 * reach + 6)
    sketch.polygon(_star(12, reach, reach - 6), colour)
    sketch.text(str(seeds), reach * 3 // 4, INK, (0, -reach / 5), widest=reach * 8 // 7)
    y = reach * 0.46
    sketch.line([(-12 * heading, y), (4 * heading, y)], 5, INK)
    sketch.polygon([(4 * heading, y - 5), (13 * heading, y), (4 * heading, y + 5)], INK)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=128)
def gain(seeds: int, radius: int, colour: Colour) -> Sprite:
    """How many seeds a place received."""
    height = min(radius * 2 // 3 + 2, 32)
    width = min(2 * radius, height * (len(str(seeds)) + 1) * 3 // 4 + 26)
    sketch = Sketch(width + 6, height + 22)
    sketch.pill(width + 4, height + 20, INK)
    sketch.pill(width, height + 16, colour)
    sketch.text(f"+{seeds}", height, INK, widest=width - 18)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=1)
def tick() -> Sprite:
    sketch = Sketch(68, 68)
    sketch.pill(66, 66, INK)
    sketch.pill(60, 60, GREEN)
    sketch.line([(-15, 1), (-5, 12), (15, -12)], 9, INK)
    return sketch.finish(WOOD)


@lru_cache(maxsize=1)
def cross() -> Sprite:
    sketch = Sketch(62, 62)
    sketch.box(60, 60, 10, INK)
    sketch.box(54, 54, 8, RED)
    for x in (-13, 13):
        sketch.line([(x, -13), (-x, 13)], 9, CREAM)
    return sketch.finish(WOOD)


@lru_cache(maxsize=4)
def straws(shape: Shape) -> Sprite:
    """Lie crossed over a closed pit."""
    x, y = shape.radius * 0.62, shape.stretch + shape.radius * 0.45
    sketch = Sketch(2 * shape.radius, 2 * (shape.radius + shape.stretch))
    for across in (x, -x):
        sketch.line([(-across, -y), (across, y)], 14, INK)
        sketch.line([(-across, -y), (across, y)], 10, mix(HOLLOW, GOLD, 0.7))
        sketch.line([(-across - 1, -y - 1), (across - 1, y - 1)], 3, mix(GOLD, CREAM, 0.5))
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=4)
def gilding(radius: int) -> Sprite:
    """A gold star that frames the seeds of a marked pit."""
    sketch = Sketch(2 * radius + 20, 2 * radius + 20)
    sketch.polygon(_star(8, radius + 7, radius - 3), GOLD)
    for inset, ink in ((15, INK), (18, None)):
        sketch.pill(2 * radius - inset, 2 * radius - inset, ink)
    return sketch.finish(HOLLOW)


def _on_rim(shape: Shape, share: float) -> Vector:
    """The point that is this `share` of the way round, from the middle of the right-hand side."""
    radius, stretch = shape
    half, turned = divmod(share % 1 * 2, 1)
    arc = math.pi * radius
    gone = turned * (arc + 2 * stretch)
    bent = max(0, min(arc, gone - stretch))
    x, y = polar(radius, bent / radius)
    y += min(gone - bent, 2 * stretch - gone + bent)
    return (-x, -y) if half else (x, y)


def _star(points: int, outer: float, inner: float) -> list[Vector]:
    # A dent, not a point, faces each neighbouring pit.
    return [polar(outer if i % 2 else inner, math.pi * i / points) for i in range(2 * points)]
