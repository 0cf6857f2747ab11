"""The bare board: a plank with hollows carved in it."""

import math
import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderer.layout import CENTRE, HEIGHT, WIDTH, Layout
from renderer.palette import TRANSPARENT, as_wood

_SIZE = (WIDTH, HEIGHT)
_CORNER = 38
# In a map of light, this level leaves the wood as it is. Higher is brighter.
_FLAT = 170
_LIP = 4


def carve(layout: Layout) -> Image.Image:
    """A palette image of the empty board. It is shared, so draw on a copy."""
    # The bare board looks the same from either side.
    return _carve(Layout(layout.width, layout.clockwise, layout.has_stores))


@lru_cache(maxsize=4)
def _carve(layout: Layout) -> Image.Image:
    outline = Image.new("L", _SIZE)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), _CORNER, 255)
    light = _bevel()
    for place in layout.places:
        hollow = _hollow(layout.radius, layout.stretch(place))
        x, y = layout.centre(place)
        light.paste(hollow, (x - hollow.width // 2, y - hollow.height // 2))
    _engrave_arrows(light, layout)
    lit = ImageChops.multiply(_grain(), light).point(lambda level: level * 255 // _FLAT)
    board = as_wood(lit)
    board.paste(TRANSPARENT, mask=ImageChops.invert(outline))
    return board


def _grain() -> Image.Image:
    rng = random.Random(11)

    def noise(columns: int, rows: int) -> Image.Image:
        coarse = Image.frombytes("L", (columns, rows), rng.randbytes(columns * rows))
        return coarse.resize(_SIZE, Image.Resampling.BICUBIC)

    # Growth rings are the contour lines of an uneven slope.
    slope = Image.blend(Image.linear_gradient("L").resize(_SIZE), noise(4, 6), 0.2)
    rings = slope.point([round(255 * (1 - (level % 11 / 11) ** 2)) for level in range(256)])
    figure = Image.blend(rings.filter(ImageFilter.GaussianBlur(1.3)), noise(3, 12), 0.45)
    return Image.blend(figure, noise(22, 340), 0.42).point(lambda level: 132 + level * 0.27)


def _bevel() -> Image.Image:
    """The light on the plank, whose rounded edge is bright above and dark below."""
    light = Image.new("L", _SIZE, 70)
    draw = ImageDraw.Draw(light)
    draw.rounded_rectangle((2, 2, WIDTH - 5, HEIGHT - 12), _CORNER - 2, 225)
    draw.rounded_rectangle((4, 5, WIDTH - 5, HEIGHT - 7), _CORNER - 4, _FLAT)
    return light.filter(ImageFilter.GaussianBlur(1.4))


@lru_cache(maxsize=4)
def _hollow(radius: int, stretch: int) -> Image.Image:
    """The light in and around a bowl, with the lamp above and a little to the left."""

    def light(x: float, y: float) -> float:
        y -= max(-stretch, min(stretch, y))
        distance = math.hypot(x, y)
        facing = (0.4 * x + 0.92 * y) / distance
        wall = min(distance / radius, 1)
        bowl = 0.53 + 0.3 * facing * wall**3 - 0.09 * wall**8
        lip = 1 + (0.1 + 0.28 * facing) * max(0, 1 - abs(distance - radius) / _LIP)
        outside = max(0, min(1, (distance - radius) / 1.5 + 0.5))
        return bowl + (lip - bowl) * outside

    across, down = radius + _LIP, radius + stretch + _LIP
    levels = bytes(
        round(_FLAT * light(x + 0.5, y + 0.5))
        for y in range(-down, down)
        for x in range(-across, across)
    )
    return Image.frombytes("L", (2 * across, 2 * down), levels)


def _engrave_arrows(light: Image.Image, layout: Layout) -> None:
    """An arrowhead between each two pits shows the way the seeds go."""
    cuts = Image.new("L", _SIZE)
    draw = ImageDraw.Draw(cuts)
    for pit in layout.pits:
        if (pit + 1) % layout.width:
            heading = layout.heading(layout.side(pit))
            x, y = layout.centre(pit)
            x += heading * layout.pitch // 2
            y += (CENTRE[1] - y) * 11 // 16
            tip, tail = x + 7 * heading, x - 6 * heading
            draw.polygon([(tail, y - 8), (tip, y), (tail, y + 8), (x - 3 * heading, y)], 255)
    cuts = cuts.filter(ImageFilter.GaussianBlur(0.7))
    light.paste(215, mask=ImageChops.offset(cuts, 0, 2))
    light.paste(80, mask=cuts)
