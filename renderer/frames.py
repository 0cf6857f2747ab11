"""Turns scenes into frames that hold only what changed. One whole picture is kept at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageChops

from renderer.layout import Point
from renderer.scene import Scene
from renderer.sprite import bounds


class Frame(NamedTuple):
    """A palette image to lay over the frames before it, which show where it is transparent."""

    image: Image.Image
    corner: Point
    ms: int


def film(shots: Iterable[tuple[Scene, int]]) -> Iterator[Frame]:
    """Frames that show each scene for its milliseconds."""
    shots = iter(shots)
    scene, ms = next(shots)
    screen, shown = scene.paint(), set(scene.stamps)
    yield Frame(screen.copy(), (0, 0), ms)
    for scene, ms in shots:
        stamps = set(scene.stamps)
        # Even a scene that changes nothing needs a frame, to take up its time.
        box = bounds([stamp.box for stamp in stamps ^ shown] or [(0, 0, 1, 1)])
        shown = stamps
        patch = scene.paint(box)
        yield Frame(_only_changes(screen.crop(box), patch), box[:2], ms)
        screen.paste(patch, box)


def _only_changes(old: Image.Image, new: Image.Image) -> Image.Image:
    """`new`, but with index 0, the transparent one, wherever it equals `old`."""
    gap = ImageChops.difference(old, new)
    # Any gap at all is scaled up to 255. This takes half the time of pasting through a mask.
    return ImageChops.darker(new, ImageChops.add(gap, gap, scale=1 / 128))
