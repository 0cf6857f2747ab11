"""A picture as a list of stamps, so that any part of it can be painted alone."""

from typing import NamedTuple

from PIL import Image

from renderer.layout import WHOLE, Box, Layout
from renderer.sprite import Sprite, Stamp, bounds, looks
from renderer.wood import carve


class Scene(NamedTuple):
    """What lies on the bare board, from the bottom up."""

    layout: Layout
    rails: list[Stamp]
    stamps: list[Stamp]

    def paint(self, box: Box = WHOLE) -> Image.Image:
        left, top, right, bottom = box
        canvas = carve(self.layout).crop(box)
        for sprite, (x, y, x_end, y_end) in self.rails + self.stamps:
            if x < right and x_end > left and y < bottom and y_end > top:
                canvas.paste(sprite.image, (x - left, y - top), sprite.mask)
        return canvas


def inlay(layout: Layout, stamps: list[Stamp]) -> Stamp:
    """Stamps and the wood under them as one tile, which is pasted far faster for having no mask."""
    box = bounds([stamp.box for stamp in stamps])
    tile = Scene(layout, [], stamps).paint(box)
    return Stamp(Sprite(tile, None, hash(tuple(looks(stamps)))), box)
