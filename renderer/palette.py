"""The one palette of every picture. With it, drawing is copying bytes and encoding is cheap."""

from itertools import pairwise

from PIL import Image

Colour = tuple[int, int, int]

INK: Colour = (34, 20, 12)
CREAM: Colour = (255, 248, 230)
GOLD: Colour = (255, 208, 74)
RED: Colour = (206, 32, 48)
GREEN: Colour = (52, 190, 104)
# Indexed by side. They match the emoji that stand for the sides in messages.
SIDE_COLOURS: tuple[Colour, Colour] = ((85, 172, 238), (244, 144, 12))
# The coloured square emoji on the buttons, for the columns from left to right.
KEY_COLOURS: tuple[Colour, ...] = (
    (221, 46, 68),
    (244, 144, 12),
    (253, 203, 88),
    (120, 177, 89),
    (85, 172, 238),
    (170, 142, 214),
    (193, 105, 79),
    (230, 231, 232),
    (49, 55, 61),
)
# No blue or orange, which would suggest that a seed belongs to a side.
SEED_COLOURS: tuple[Colour, ...] = (
    (232, 58, 74),
    GREEN,
    (236, 230, 216),
    (172, 108, 232),
    (244, 208, 62),
    (48, 200, 196),
)

# What soft edges are blended with: a sprite's mask is all or nothing.
WOOD: Colour = (190, 136, 82)
HOLLOW: Colour = (72, 42, 22)
RAIL: Colour = (43, 25, 13)

TRANSPARENT = 0
WOOD_TONES = 32


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def dimmed(key: Colour) -> Colour:
    return mix(RAIL, key, 0.3)


def _ramp(stops: list[Colour], steps: int) -> list[Colour]:
    """`steps` colours on the way to each stop after the first."""
    return [mix(a, b, (i + 1) / steps) for a, b in pairwise(stops) for i in range(steps)]


def _colours() -> list[Colour]:
    # The transparent colour: Discord's dark theme, in case a preview drops transparency.
    colours = [(49, 51, 56)]
    wood = [(14, 8, 4), (72, 41, 21), (132, 82, 42), (188, 130, 75), (236, 190, 130)]
    colours += _ramp(wood, WOOD_TONES // 4)
    for colour in SEED_COLOURS:
        colours += _ramp([INK, colour], 7) + _ramp([colour, CREAM], 3)
    for colour in SIDE_COLOURS:
        colours += _ramp([INK, colour], 6) + _ramp([colour, CREAM], 3)
    for colour in KEY_COLOURS:
        colours += [dimmed(colour), mix(dimmed(colour), CREAM, 0.3)]
        if colour not in SIDE_COLOURS:
            colours += _ramp([INK, colour], 5)
    colours += _ramp([INK, CREAM], 6) + _ramp([HOLLOW, GOLD], 6) + _ramp([GOLD, CREAM], 2)
    return [*colours, *_ramp([HOLLOW, CREAM], 6)[:-1], RED, HOLLOW, RAIL, INK]


PALETTE = bytes(channel for colour in _colours() for channel in colour)


def nearest(image: Image.Image) -> Image.Image:
    """An RGB image in the palette's colours. Dithering would double the size of the file."""
    holder = Image.new("P", (1, 1))
    # Nothing drawn is near magenta, so nothing turns transparent by accident.
    holder.putpalette(b"\xff\x00\xff" + PALETTE[3:])
    return image.quantize(palette=holder, dither=Image.Dither.NONE)


def as_wood(lightness: Image.Image) -> Image.Image:
    """A greyscale image in the tones of wood."""
    image = lightness.point([1 + level * WOOD_TONES // 256 for level in range(256)])
    image.putpalette(PALETTE)
    return image
