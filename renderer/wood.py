"""The bare board: a plank with hollows carved in it."""

import math
import random
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from engine import Side
from renderer.layout import CENTRE, HEIGHT, WIDTH, Layout, Shape
from renderer.palette import TRANSPARENT, as_wood

_SIZE = (WIDTH, HEIGHT)
_CORNER = 30
# In a map of light, this level leaves the wood as it is. Higher is brighter.
_FLAT = 170
# The lightness of the wood, apart from its grain.
_PLAIN = 186
_LIP = 3


@lru_cache(maxsize=32)
def carve(layout: Layout) -> Image.Image:
    """A palette image of the empty board. It is shared, so draw on a copy."""
    # The bare board looks the same from either side.
    return _carve(replace(layout, bottom=Side.SOUTH))


@lru_cache(maxsize=16)
def _carve(layout: Layout) -> Image.Image:
    outline = Image.new("L", _SIZE)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), _CORNER, 255)
    light = _bevel()
    _engrave_arrows(light, layout)
    lit = ImageChops.multiply(_grain(), light).point(lambda level: level * 255 // _FLAT)
    for place in layout.places:
        hollow = _hollow(layout.hollow(place))
        x, y = layout.centre(place)
        lit.paste(hollow, (x - hollow.width // 2, y - hollow.height // 2), hollow)
    board = as_wood(lit)
    board.paste(TRANSPARENT, mask=ImageChops.invert(outline))
    return board


def _grain() -> Image.Image:
    """Long, level streaks: runs of one tone cost a file almost nothing."""
    rng = random.Random(11)

    def noise(columns: int, rows: int) -> Image.Image:
        coarse = Image.frombytes("L", (columns, rows), rng.randbytes(columns * rows))
        return coarse.resize(_SIZE, Image.Resampling.BICUBIC)

    figure = Image.blend(noise(2, 26), noise(3, 150), 0.6)
    return figure.point(lambda level: _PLAIN + (level - 128) * 0.17)


def _bevel() -> Image.Image:
    """The light on the plank, whose rounded edge is bright above and dark below."""
    light = Image.new("L", _SIZE, 80)
    draw = ImageDraw.Draw(light)
    draw.rounded_rectangle((2, 1, WIDTH - 4, HEIGHT - 12), _CORNER - 2, 215)
    draw.rounded_rectangle((3, 4, WIDTH - 4, HEIGHT - 5), _CORNER - 3, _FLAT)
    return light.filter(ImageFilter.GaussianBlur(0.8))


@lru_cache(maxsize=8)
def _hollow(shape: Shape) -> Image.Image:
    """A bowl and its lip, lit from above. It has no grain, so counts stand out and rows repeat."""
    radius, (wide, tall) = shape.radius, shape.straight

    def pixel(x: float, y: float) -> tuple[int, int]:
        x, y = x - max(-wide, min(wide, x)), y - max(-tall, min(tall, y))
        distance = math.hypot(x, y)
        facing = (0.35 * x + 0.94 * y) / distance
        wall = min(distance / radius, 1)
        bowl = 0.4 + 0.24 * facing * wall**4 - 0.08 * wall**10
        lip = 1.05 + 0.25 * facing
        outside = max(0, min(1, distance - radius + 0.5))
        cover = max(0, min(1, (radius + _LIP - distance) / 1.5))
        return round(_PLAIN * (bowl + (lip - bowl) * outside)), round(255 * cover)

    across, down = radius + wide + _LIP, radius + tall + _LIP
    levels = bytes(
        level
        for y in range(-down, down)
        for x in range(-across, across)
        for level in pixel(x + 0.5, y + 0.5)
    )
    return Image.frombytes("LA", (2 * across, 2 * down), levels)


def _engrave_arrows(light: Image.Image, layout: Layout) -> None:
    """An arrowhead between each two pits shows the way the seeds go."""
    cuts = Image.new("L", _SIZE)
    draw = ImageDraw.Draw(cuts)
    for side in Side:
        heading, y = layout.heading(side), CENTRE[1] + layout.arrow_offset * layout.down(side)
        for pit in layout.row(side)[:-1]:
            x = layout.centre(pit)[0] + heading * layout.pitch // 2
            tip, tail = x + 9 * heading, x - 7 * heading
            draw.polygon([(tail, y - 9), (tip, y), (tail, y + 9), (x - 3 * heading, y)], 255)
    light.paste(75, mask=cuts.filter(ImageFilter.GaussianBlur(0.6)))
