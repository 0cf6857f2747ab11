"""Bold digits and letters, sized by their ink, since that is what decides if they can be read."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

_SIZE, _GAP = 200, 12
# The bundled font has one weight. Bold faces thicken the stems most, which keeps an "e" open.
_STROKE, _STEM = 3, 10


def lettering(text: str, height: int, widest: int) -> Image.Image:
    """A mask that `text` fills from top to bottom. It is squeezed if it would pass `widest`."""
    glyphs = [_glyph(character) for character in text]
    line = Image.new("L", (sum(glyph.width + _GAP for glyph in glyphs), glyphs[0].height))
    x = 0
    for glyph in glyphs:
        line.paste(glyph, (x, 0))
        x += glyph.width + _GAP
    ink = line.crop(line.getbbox())
    width = min(widest, round(ink.width * height / ink.height))
    return ink.resize((width, height), Image.Resampling.BILINEAR)


@cache
def _glyph(character: str) -> Image.Image:
    """As wide as its ink, and on the same baseline as every other."""
    sheet = Image.new("L", (_SIZE * 3 // 2,) * 2)
    font, draw = ImageFont.load_default(_SIZE), ImageDraw.Draw(sheet)
    for x in (0, _STEM // 2, _STEM):
        draw.text((_SIZE // 4 + x, _SIZE), character, 255, font, "ls", stroke_width=_STROKE)
    left, _, right, _ = sheet.getbbox() or (0, 0, 1, 1)
    return sheet.crop((left, 0, right, sheet.height))
