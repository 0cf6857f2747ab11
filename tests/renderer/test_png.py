import io
import random

from PIL import Image

from renderer.palette import PALETTE
from renderer.png import encode_png


def test_pillow_reads_back_exactly_what_was_drawn():
    noise = random.Random(1).randbytes(50 * 47)
    png = encode_png(Image.frombytes("P", (50, 47), noise))

    Image.open(io.BytesIO(png)).verify()
    decoded = Image.open(io.BytesIO(png))
    assert decoded.tobytes() == noise
    assert bytes(decoded.getpalette()) == PALETTE
