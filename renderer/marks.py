"""Counts, and the marks on pits. Each differs from the others in shape, not only in colour."""

import math
from functools import lru_cache

from renderer.palette import CREAM, GOLD, GREEN, HOLLOW, INK, RED, WOOD, Colour, mix
from renderer.sprite import Sketch, Sprite, Vector, polar


@lru_cache(maxsize=256)
def numeral(count: int) -> Sprite:
    """A zero is muted, so that the eye goes to the pits with seeds."""
    sketch = Sketch(30 * len(str(count)) + 10, 50)
    if count:
        sketch.text(str(count), 46, CREAM, outline=3)
    else:
        sketch.text("0", 40, mix(INK, HOLLOW, 0.5))
    return sketch.finish(WOOD)


@lru_cache(maxsize=32)
def ring(radius: int, stretch: int, colour: Colour) -> Sprite:
    """An unbroken line round a pit or store."""
    sketch = Sketch(2 * radius + 12, 2 * (radius + stretch) + 12)
    lower = [(x, y + stretch) for x, y in _arc(radius, 0, math.pi)]
    path = [*lower, *((-x, -y) for x, y in lower), lower[0]]
    sketch.line(path, 9, INK)
    sketch.line(path, 6, colour)
    return sketch.finish(WOOD)


@lru_cache(maxsize=4)
def dashed_ring(radius: int) -> Sprite:
    sketch = Sketch(2 * radius + 12, 2 * radius + 12)
    for index in range(12):
        dash = _arc(radius, math.tau * index / 12, math.tau * (index + 0.45) / 12)
        sketch.line(dash, 9, INK)
        sketch.line(dash, 6, CREAM)
    return sketch.finish(WOOD)


@lru_cache(maxsize=8)
def arrow(heading: int, colour: Colour) -> Sprite:
    sketch = Sketch(64, 52)
    outline = [(-23, -7), (2, -7), (2, -20), (26, 0), (2, 20), (2, 7), (-23, 7)]
    sketch.polygon([(x * heading, y) for x, y in outline], colour)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=128)
def burst(seeds: int, heading: int, colour: Colour) -> Sprite:
    """How many seeds were captured from a pit, and the way to the store that they went to."""
    sketch = Sketch(96, 96)
    sketch.polygon(_star(12, 44, 36), colour)
    sketch.text(str(seeds), (38, 36, 28)[len(str(seeds)) - 1], INK, (0, -10))
    sketch.line([(-14 * heading, 19), (6 * heading, 19)], 6, INK)
    sketch.polygon([(5 * heading, 12), (17 * heading, 19), (5 * heading, 26)], INK)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=128)
def gain(seeds: int, colour: Colour) -> Sprite:
    """How many seeds a store received."""
    width = 42 + 19 * len(str(seeds))
    sketch = Sketch(width + 4, 48)
    sketch.pill(width + 3, 45, INK)
    sketch.pill(width, 42, CREAM)
    sketch.pill(width - 5, 37, colour)
    sketch.text(f"+{seeds}", 31, INK)
    return sketch.finish(WOOD)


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
def straw(radius: int) -> Sprite:
    """Lies across a closed pit."""
    sketch = Sketch(2 * radius + 12, 2 * radius + 12)
    x, y = polar(radius + 9, -math.tau / 8)
    sketch.line([(3 - x, 5 - y), (x + 3, y + 5)], 12, INK)
    sketch.line([(-x, -y), (x, y)], 14, INK)
    sketch.line([(-x, -y), (x, y)], 11, mix(HOLLOW, GOLD, 0.75))
    sketch.line([(-x - 1, -y - 1), (x - 1, y - 1)], 5, mix(GOLD, CREAM, 0.5))
    for share in (-0.45, 0.35):
        joint = [(x * share - 3.5, y * share - 3.5), (x * share + 3.5, y * share + 3.5)]
        sketch.line(joint, 2, HOLLOW)
    return sketch.finish(HOLLOW)


@lru_cache(maxsize=4)
def gilding(radius: int) -> Sprite:
    """A gold star that lines a marked pit, with points that still show round a heap."""
    sketch = Sketch(2 * radius + 24, 2 * radius + 24)
    sketch.polygon(_star(8, radius + 7, radius - 7), GOLD)
    sketch.pill(2 * radius - 26, 2 * radius - 26, HOLLOW)
    return sketch.finish(HOLLOW)


def _arc(radius: float, start: float, end: float) -> list[Vector]:
    steps = math.ceil((end - start) * 12)
    return [polar(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def _star(points: int, outer: float, inner: float) -> list[Vector]:
    # A dent, not a point, faces each neighbouring pit.
    return [polar(outer if i % 2 else inner, math.pi * i / points) for i in range(2 * points)]
