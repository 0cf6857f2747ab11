"""Writes PNG files. Compression is most of their cost, and ISA-L is far faster than Pillow's."""

import struct
import zlib

from isal import isal_zlib
from PIL import Image

from renderer.palette import PALETTE, TRANSPARENT

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3
# With the palette and headers, this keeps a file within 50 kB.
_MOST_PACKED = 49_000


def encode_png(image: Image.Image) -> bytes:
    header = struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR)
    # Each row follows a zero byte, which means "no filter". Cropping past the edge supplies it.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = [
        _chunk(b"IHDR", header),
        _chunk(b"PLTE", PALETTE),
        _chunk(b"tRNS", b"\xff" * TRANSPARENT + b"\0"),
        _chunk(b"IDAT", _pack(rows)),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


def _pack(rows: bytes) -> bytes:
    """Only a crowded board needs zlib, which saves a quarter but takes ten times as long."""
    packed = isal_zlib.compress(rows)
    return packed if len(packed) <= _MOST_PACKED else zlib.compress(rows)


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
