"""Writes GIF files a frame at a time. Pillow's `save` would hold and compare whole pictures."""

import struct
from collections.abc import Iterable

from PIL import GifImagePlugin

from renderer.frames import Frame
from renderer.layout import HEIGHT, WIDTH
from renderer.palette import PALETTE, TRANSPARENT

_HAS_256_COLOURS = 0xF7
_HEADER = b"GIF89a" + struct.pack("<HHBBx", WIDTH, HEIGHT, _HAS_256_COLOURS, TRANSPARENT)
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


def encode_gif(frames: Iterable[Frame]) -> bytes:
    """A GIF that plays once."""
    parts = [_HEADER, PALETTE.ljust(3 * 256, b"\0")]
    for image, corner, ms in frames:
        data = GifImagePlugin.getdata(
            image, corner, duration=ms, transparency=TRANSPARENT, disposal=_LEAVE_IN_PLACE
        )
        parts += data
        # Pillow keeps this list on a class, where only a full garbage collection would free it.
        data.clear()
    return b"".join([*parts, _TRAILER])
