"""A knockout's bracket, closing in on its winner from both sides. Players are seed numbers."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from renderer.charts import ink
from renderer.layout import Point
from renderer.palette import CREAM, GOLD, HOLLOW, INK, PALETTE, RAIL, TRANSPARENT, Colour, mix
from renderer.png import encode_png
from renderer.sprite import Sketch, Sprite

# With more, the numbers could not be read on a phone.
MOST_LINES = 32
_WIDTH, _MARGIN, _LEAST_HEIGHT = 960, 24, 240
_FAINT = mix(HOLLOW, CREAM, 0.3)


def render_bracket(columns: Sequence[Sequence[int | None]]) -> bytes:
    """`columns` has each round's lines from top to bottom, and then the winner's.

    None is a bye in the first column, and later a line that is still to be won.
    """
    rows = len(columns[0]) // 2
    pitch = min(128, 928 // rows)
    height = max(rows * pitch + 2 * _MARGIN, _LEAST_HEIGHT)
    step = (_WIDTH - 2 * _MARGIN) / (2 * len(columns) - 1)
    size = (min(128, round(step * 0.72)), min(88, round(pitch * 0.8)))
    image = Image.new("P", (_WIDTH, height), TRANSPARENT)
    image.putpalette(PALETTE)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, _WIDTH - 1, height - 1), 28, ink(RAIL))

    def centre(column: int, line: int) -> Point:
        a_side = max(len(columns[column]) // 2, 1)
        side, row = divmod(line, a_side)
        x = round(_MARGIN + (column + 0.5) * step)
        y = round(height / 2 + ((row + 0.5) / a_side - 0.5) * rows * pitch)
        return _WIDTH - x if side else x, y

    # Each line with its seed, and the seed that won the match that it leads to.
    lines = [
        (number, line, seed, columns[number + 1][line // 2])
        for number, column in enumerate(columns[:-1])
        for line, seed in enumerate(column)
        if seed or number
    ]
    for number, line, seed, winner in sorted(lines, key=lambda each: each[2] == each[3]):
        (x, y), (to_x, to_y) = centre(number, line), centre(number + 1, line // 2)
        colour = GOLD if seed and seed == winner else _FAINT
        draw.line([(x, y), (to_x, y), (to_x, to_y)], ink(colour), 6)

    def stamp(sprite: Sprite, at: Point) -> None:
        image.paste(sprite.image, sprite.at(at).box, sprite.mask)

    for number, line, seed, winner in lines:
        is_in = seed and winner in (None, seed)
        stamp(_plate(seed, CREAM if is_in else HOLLOW, size), centre(number, line))
    champion = columns[-1][0]
    stamp(_plate(champion, GOLD if champion else HOLLOW, size), centre(len(columns) - 1, 0))
    return encode_png(image)


@lru_cache(256)
def _plate(seed: int | None, colour: Colour, size: tuple[int, int]) -> Sprite:
    width, height = size
    sketch = Sketch(width + 3, height + 3)
    sketch.box(width, height, height / 4, colour)
    if seed:
        digits = mix(HOLLOW, CREAM, 0.7) if colour == HOLLOW else INK
        sketch.text(str(seed), min(52, height - 14), digits, widest=width - 10)
    return sketch.finish(RAIL)
