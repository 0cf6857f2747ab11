import io
import random

import pytest
from PIL import Image

from renderer.palette import PALETTE
from renderer.png import Backdrop

SIZE = (50, 47)


@pytest.mark.parametrize("rows", [[], [0], [46], [9, 10], [3, 25, 44], range(47)])
def test_pillow_reads_back_exactly_what_was_drawn(rows):
    noise = bytes(random.Random(1).choices(range(4), k=SIZE[0] * SIZE[1]))
    backdrop = Backdrop(Image.frombytes("P", SIZE, noise))
    canvas = backdrop.canvas()
    for row in rows:
        canvas.putpixel((row, row), 200)
    png = backdrop.encode(canvas)

    Image.open(io.BytesIO(png)).verify()
    decoded = Image.open(io.BytesIO(png))
    assert decoded.tobytes() == canvas.tobytes()
    assert bytes(decoded.getpalette()) == PALETTE
    assert backdrop.canvas().tobytes() == noise
