"""Glass seeds, and the fixed spots they lie on, so that a move disturbs only what it touches."""

import math
import random
from functools import lru_cache

from PIL import Image

from renderer.layout import Layout, TroughLayout
from renderer.palette import CREAM, HOLLOW, INK, SEED_COLOURS, Colour, mix
from renderer.sprite import Sprite, Stamp, Vector, polar

# A position holds no more than this.
_MOST_SEEDS = 200
_PAIRED_SIZE = 18
_ODD, _PAIRED = SEED_COLOURS[0], SEED_COLOURS[2]


@lru_cache(maxsize=128)
def pile(layout: Layout, place: int) -> tuple[Stamp, ...]:
    """Every seed that a bowl could hold, in the order they arrive."""
    x, y = layout.bowl_centre(place)
    radius, stretch = layout.bowl(place)
    size = min(21, layout.radius // 2 + 1)
    rng = random.Random(x + y)
    reach = radius - size / 2
    spots = _floor(rng, size + 0.8, reach, stretch)
    spots += _heap(rng, _MOST_SEEDS - len(spots), reach - 3, stretch)
    colours: list[Colour] = []
    while len(colours) < len(spots):
        colours += rng.sample(SEED_COLOURS, len(SEED_COLOURS))
    return tuple(
        _seed(colour, size).at((round(x + dx), round(y + dy)))
        for colour, (dx, dy) in zip(colours, spots, strict=False)
    )


def pairs(layout: TroughLayout, place: int, count: int) -> tuple[Stamp, ...]:
    """Seeds two by two, closer as they grow many. An odd one lies alone at the end, in red."""
    (x, y), (x_end, y_end) = layout.seed_line(place)
    length = math.dist((x, y), (x_end, y_end))
    dx, dy = (x_end - x) / length, (y_end - y) / length
    rows = count // 2
    # Room is kept for an odd seed, so that its coming moves no other.
    step = min(_PAIRED_SIZE, (length - _PAIRED_SIZE + 3) / max(1, rows - 1))

    def seed(colour: Colour, along: float, aside: float) -> Stamp:
        spot = round(x + along * dx + aside * dy), round(y + along * dy + aside * dx)
        return _seed(colour, _PAIRED_SIZE).at(spot)

    laid = [seed(_PAIRED, row * step, aside) for row in range(rows) for aside in (-10, 10)]
    # A seed's shadow falls down and to the right, where the next one hides it.
    laid.sort(key=lambda stamp: stamp.box)
    if count % 2:
        laid.append(seed(_ODD, (rows - 1) * step + _PAIRED_SIZE - 3 if rows else 0, 0))
    return tuple(laid)


def _floor(rng: random.Random, gap: float, reach: float, stretch: int) -> list[Vector]:
    """One layer from the middle outwards. No seed hides another, so they can be counted."""
    angle = rng.uniform(0, math.tau)
    (ax, ay), (bx, by) = polar(gap, angle), polar(gap, angle + math.tau / 6)
    # Half a step off centre, the honeycomb grows in even shapes: a pair, a diamond, a rosette.
    honeycomb = [
        ((i + 0.5) * ax + j * bx, (i + 0.5) * ay + j * by)
        for i in range(-11, 11)
        for j in range(-11, 12)
    ]
    squash = reach / (reach + stretch / 3)
    inside = [(x, y) for x, y in honeycomb if math.hypot(x, max(0, abs(y) - stretch)) <= reach]
    return sorted(inside, key=lambda spot: round(math.hypot(spot[0], spot[1] * squash), 3))


def _heap(rng: random.Random, count: int, reach: float, stretch: int) -> list[Vector]:
    """Further layers, each a loose spiral from the middle outwards."""
    golden_angle = math.pi * (3 - math.sqrt(5))
    layer = 11 + stretch // 4
    spots: list[Vector] = []
    while len(spots) < count:
        start = rng.uniform(0, math.tau)
        # A heap spreads as it grows, until it lies against the rim.
        spread = reach + 4 * len(spots) / count
        for index in range(layer):
            x, y = polar(math.sqrt((index + 0.3) / layer), start + index * golden_angle)
            spots.append((x * spread, y * (spread + stretch)))
    return spots[:count]


@lru_cache(maxsize=48)
def _seed(colour: Colour, size: int) -> Sprite:
    radius = size / 2

    def pixel(x: float, y: float) -> tuple[int, ...]:
        u, v = x / radius, y / radius
        distance = math.hypot(u, v)
        lit = 1.12 - 0.5 * math.hypot(u + 0.25, v + 0.35) ** 1.6 - 0.18 * distance**6
        # Light passes through glass and gathers on the far side.
        lit += 0.32 * math.exp(-7 * ((u - 0.3) ** 2 + (v - 0.48) ** 2))
        body = mix(INK, colour, max(0.15, min(1, lit)))
        glint = min(1, 1.35 * math.exp(-17 * ((u + 0.32) ** 2 + (v + 0.4) ** 2)))
        cover = max(0, min(1, (1 - distance) * radius + 0.5))
        shadow = max(0, min(0.85, (radius + 1.2 - math.hypot(x - 1, y - 2)) / 3))
        shade = mix(INK, mix(body, CREAM, glint), cover)
        return *shade, round(255 * max(cover, shadow))

    half = size // 2 + 4
    span = [index + 0.5 for index in range(-half, half)]
    pixels = bytes(channel for y in span for x in span for channel in pixel(x, y))
    return Sprite.cut(Image.frombytes("RGBA", (2 * half, 2 * half), pixels), HOLLOW)
