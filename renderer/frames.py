"""Turns scenes into frames that hold only what changed. One whole picture is kept at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from renderer.layout import Box, Point
from renderer.palette import TRANSPARENT
from renderer.scene import Scene
from renderer.sprite import bounds

# Browsers stretch anything shorter to a tenth of a second.
_INSTANT_MS = 20
_WHERE_ZERO = [255] + [0] * 255


class Frame(NamedTuple):
    """A palette image to lay over the frames before it, which show where it is transparent."""

    image: Image.Image
    corner: Point
    ms: int


def film(shots: Iterable[tuple[Scene, int]], zones: Sequence[Box]) -> Iterator[Frame]:
    """Frames that show each scene for its milliseconds.

    A frame is one rectangle, and costs by its area. So `zones` change one by one, an instant
    apart, which spares the board between them.
    """
    shots = iter(shots)
    scene, ms = next(shots)
    screen, shown = scene.paint(), set(scene.stamps)
    yield Frame(screen.copy(), (0, 0), ms)
    for scene, ms in shots:
        stamps = set(scene.stamps)
        changed = [stamp.box for stamp in stamps ^ shown]
        shown = stamps
        # Even a scene that changes nothing needs a frame, to take up its time.
        boxes = [box for zone in zones if (box := _bounds(changed, zone))] or [(0, 0, 1, 1)]
        for box in boxes:
            patch = scene.paint(box)
            same = ImageChops.difference(patch, screen.crop(box)).point(_WHERE_ZERO, "1")
            screen.paste(patch, box)
            patch.paste(TRANSPARENT, mask=same)
            rest = ms - _INSTANT_MS * (len(boxes) - 1)
            yield Frame(patch, box[:2], rest if box is boxes[-1] else _INSTANT_MS)


def _bounds(boxes: list[Box], zone: Box) -> Box | None:
    """Round the boxes whose top edge is in `zone`."""
    inside = [box for box in boxes if zone[1] <= box[1] < zone[3]]
    if not inside:
        return None
    left, top, right, bottom = bounds(inside)
    return max(zone[0], left), top, min(zone[2], right), bottom
