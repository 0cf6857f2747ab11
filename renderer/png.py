"""Writes PNG files, without compressing again the rows that show only the empty board.

Compression is most of a picture's cost. Deflate streams can be joined where they are flushed to
a whole byte, so the rows of a backdrop are compressed once and spliced into every file.
"""

import struct
import zlib
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from renderer.palette import PALETTE, TRANSPARENT

_BAND_ROWS = 10
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


class _Band(NamedTuple):
    start: int
    rows: bytes
    packed: bytes


class Backdrop:
    """A palette image that many pictures are drawn over."""

    def __init__(self, image: Image.Image) -> None:
        self._image = image
        rows, step = _scanlines(image), _BAND_ROWS * (image.width + 1)
        bands = {start: rows[start : start + step] for start in range(0, len(rows), step)}
        self._bands = [
            _Band(start, band, _deflate(band, zlib.Z_BEST_COMPRESSION))
            for start, band in bands.items()
        ]

    def canvas(self) -> Image.Image:
        """A copy to draw on."""
        return self._image.copy()

    def encode(self, canvas: Image.Image) -> bytes:
        header = struct.pack(">IIBBxxx", *canvas.size, _BIT_DEPTH, _INDEXED_COLOUR)
        chunks = [
            _chunk(b"IHDR", header),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"tRNS", b"\xff" * TRANSPARENT + b"\0"),
            _chunk(b"IDAT", self._compress(_scanlines(canvas))),
            _chunk(b"IEND", b""),
        ]
        return b"".join([_SIGNATURE, *chunks])

    def _compress(self, rows: bytes) -> bytes:
        stream = [_ZLIB_HEADER]
        for untouched, group in groupby(self._bands, lambda b: rows.startswith(b.rows, b.start)):
            bands = list(group)
            if untouched:
                stream += [band.packed for band in bands]
            else:
                end = bands[-1].start + len(bands[-1].rows)
                stream.append(_deflate(rows[bands[0].start : end], zlib.Z_BEST_SPEED))
        return b"".join([*stream, _LAST_BLOCK, struct.pack(">I", zlib.adler32(rows))])


def _scanlines(image: Image.Image) -> bytes:
    """Each row after a zero byte, which means "no filter". Cropping past the edge supplies it."""
    return image.crop((-1, 0, *image.size)).tobytes()


def _deflate(data: bytes, level: int) -> bytes:
    packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
