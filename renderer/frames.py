"""Turns scenes into frames that hold only what changed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageChops

from renderer.layout import Point
from renderer.scene import Scene
from renderer.sprite import bounds, looks

_ALL_IF_ANY = [0] + [255] * 255


class Frame(NamedTuple):
    """A palette image to lay over the frames before it, which show where it is transparent."""

    image: Image.Image
    corner: Point
    ms: int


def film(shots: Iterable[tuple[Scene, int]]) -> Iterator[Frame]:
    """Frames that show each scene for its milliseconds."""
    shots = iter(shots)
    first, ms = next(shots)
    poster = first.paint()
    screen, shown = poster.copy(), set(looks(first.rails + first.stamps))
    yield Frame(poster, (0, 0), ms)
    for scene, ms in shots:
        wanted = set(looks(scene.rails + scene.stamps))
        # Even a scene that changes nothing needs a frame, to take up its time.
        box = bounds([box for _, box in wanted ^ shown] or [(0, 0, 1, 1)])
        shown = wanted
        # Most films end as they began, and that picture need not be painted twice.
        patch = poster.crop(box) if scene is first else scene.paint(box)
        yield Frame(_only_changes(screen.crop(box), patch), box[:2], ms)
        screen.paste(patch, box)


def _only_changes(old: Image.Image, new: Image.Image) -> Image.Image:
    """`new`, but with index 0, the transparent one, wherever it equals `old`."""
    # This takes half the time of pasting through a mask.
    return ImageChops.darker(new, ImageChops.difference(old, new).point(_ALL_IF_ANY))
