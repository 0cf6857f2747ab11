"""Small pictures that are drawn once, smoothly, and then stamped many times."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.layout import WIDTH, Box, Point
from renderer.lettering import lettering
from renderer.palette import INK, Colour, nearest

Vector = tuple[float, float]

# Pillow draws shapes with hard edges, so a sketch is drawn larger and then reduced.
_SCALE = 3
_CLEAR = (0, 0, 0, 0)


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None
    # Equal for sprites that look alike, so no file depends on what a cache happened to hold.
    look: int

    @classmethod
    def cut(cls, picture: Image.Image, ground: Colour) -> "Sprite":
        """From an RGBA picture, whose soft edges will look right on the colour `ground`."""
        flat = Image.new("RGB", picture.size, ground)
        flat.paste(picture, mask=picture)
        mask = picture.getchannel("A").point([0] * 56 + [255] * 200, "1")
        return cls(nearest(flat), mask, hash((picture.tobytes(), ground)))

    def at(self, centre: Point) -> "Stamp":
        width, height = self.image.size
        left, top = centre[0] - width // 2, centre[1] - height // 2
        return Stamp(self, (left, top, left + width, top + height))


class Stamp(NamedTuple):
    """A sprite in its place on the picture."""

    sprite: Sprite
    box: Box


def looks(stamps: Iterable[Stamp]) -> list[tuple[int, Box]]:
    """What tells stamps apart, in a form that is quick to hash."""
    return [(sprite.look, box) for sprite, box in stamps]


def bounds(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Sketch:
    """A sprite in the making. Coordinates are pixels from its centre."""

    def __init__(self, width: int, height: int) -> None:
        self._picture = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._picture)

    def pill(self, width: float, height: float, colour: Colour | None, at: Vector = (0, 0)) -> None:
        """A box with round ends: a disc, if it is as wide as it is high."""
        self.box(width, height, min(width, height) / 2, colour, at)

    def box(
        self, width: float, height: float, corner: float, colour: Colour | None, at: Vector = (0, 0)
    ) -> None:
        """With no colour, it cuts a hole."""
        left, top = self._scaled((at[0] - width / 2, at[1] - height / 2))
        right, bottom = self._scaled((at[0] + width / 2, at[1] + height / 2))
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1), corner * _SCALE, colour or _CLEAR
        )

    def line(self, points: Iterable[Vector], width: float, colour: Colour) -> None:
        path = list(points)
        self._draw.line([self._scaled(point) for point in path], colour, round(width * _SCALE))
        for joint in path:
            self.pill(width, width, colour, joint)

    def polygon(self, points: list[Vector], colour: Colour, edge: Colour = INK) -> None:
        self.line([*points, points[0]], 4, edge)
        self._draw.polygon([self._scaled(point) for point in points], colour)

    def text(
        self, text: str, height: int, colour: Colour, at: Vector = (0, 0), widest: int = WIDTH
    ) -> None:
        """Write in bold, with the ink `height` high and centred on `at`."""
        mask = lettering(text, height * _SCALE, widest * _SCALE)
        x, y = self._scaled(at)
        ink = Image.new("RGBA", mask.size, colour)
        ink.putalpha(mask)
        self._picture.alpha_composite(ink, (x - mask.width // 2, y - mask.height // 2))

    def finish(self, ground: Colour) -> Sprite:
        return Sprite.cut(self._picture.reduce(_SCALE), ground)

    def _scaled(self, point: Vector) -> Point:
        width, height = self._picture.size
        return round(width / 2 + point[0] * _SCALE), round(height / 2 + point[1] * _SCALE)


def polar(distance: float, angle: float) -> Vector:
    return distance * math.cos(angle), distance * math.sin(angle)
