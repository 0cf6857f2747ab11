"""The pits' names along each side: keys like the buttons for the mover, plain for the other."""

from collections.abc import Container
from functools import lru_cache

from engine import Position, Side
from renderer.layout import Layout, Point, TroughLayout
from renderer.palette import (
    CREAM,
    HOLLOW,
    INK,
    KEY_COLOURS,
    RAIL,
    SIDE_COLOURS,
    WOOD,
    Colour,
    dimmed,
    mix,
)
from renderer.scene import inlay
from renderer.sides import emblem
from renderer.sprite import Sketch, Sprite, Stamp

_KEY_SIZE, _PLAIN_HEIGHT = 62, 28
# Small letters with a stem or a tail, which would look smaller than the rest at the same height.
_TALL = "bdfghi"


def rails(layout: Layout, turn: Side | None, playable: Container[int]) -> list[Stamp]:
    """Both sides' letters and emblems. The keys of pits that are not `playable` are dimmed."""
    stamps = [_plain(layout, side) for side in Side if side is not turn]
    if isinstance(layout, TroughLayout):
        stamps += [_emblem(side, 14, HOLLOW).at(layout.label(layout.store(side))) for side in Side]
    if turn is not None:
        stamps.append(_tray(layout, turn))
        stamps += [_key(layout, pit, pit in playable) for pit in layout.row(turn)]
    return stamps


@lru_cache(maxsize=32)
def _plain(layout: Layout, side: Side) -> Stamp:
    stamps = [_burnt(_letter(layout, pit)).at(layout.label(pit)) for pit in layout.row(side)]
    if layout.has_stores and not isinstance(layout, TroughLayout):
        stamps.append(_emblem(side, 17, WOOD).at(layout.label(layout.store(side))))
    return inlay(layout, stamps)


@lru_cache(maxsize=16)
def _tray(layout: Layout, side: Side) -> Stamp:
    """A dark strip, edged in the side's colour, that ties its keys to its emblem."""
    first, y = layout.label(layout.row(side)[0])
    has_emblem = not isinstance(layout, TroughLayout)
    last, _ = layout.label(layout.store(side) if has_emblem else layout.row(side)[-1])
    left, right = sorted((first, last))
    length, height = right - left + _key_size(layout)[0] + 22, layout.rail_height
    sketch = Sketch(length + 4, height + 4)
    sketch.box(length + 3, height + 3, 23, INK)
    sketch.box(length, height, 22, SIDE_COLOURS[side])
    sketch.box(length - 8, height - 8, 18, RAIL)
    tray = sketch.finish(WOOD).at(((left + right) // 2, y))
    return inlay(layout, [tray, _emblem(side, 22, RAIL).at((last, y))] if has_emblem else [tray])


@lru_cache(maxsize=512)
def _key(layout: Layout, pit: int, playable: bool) -> Stamp:
    columns = sorted(layout.row(layout.side(pit)), key=layout.label)
    colour = KEY_COLOURS[columns.index(pit)]
    cap = _cap(_letter(layout, pit), colour, _key_size(layout), layout.digit_height, playable)
    return cap.at(layout.label(pit))


@lru_cache(maxsize=256)
def _cap(letter: str, colour: Colour, size: Point, height: int, playable: bool) -> Sprite:
    dark = colour[1] < 64
    face = colour if playable else dimmed(colour)
    ink = (CREAM if dark else INK) if playable else mix(face, CREAM, 0.3)
    across, down = size
    sketch = Sketch(across + 2, down + 2)
    # The black key needs an edge to show on the tray.
    sketch.box(across, down, 12, ink if colour == KEY_COLOURS[-1] else face)
    sketch.box(across - 4, down - 4, 10, face)
    _write(sketch, letter, height + 4 * (letter in _TALL), ink)
    return sketch.finish(RAIL)


@lru_cache(maxsize=32)
def _burnt(letter: str) -> Sprite:
    short = letter.islower() and letter not in _TALL
    sketch = Sketch(52, 40)
    _write(sketch, letter, _PLAIN_HEIGHT - 4 * short + 3 * (letter in _TALL), RAIL)
    return sketch.finish(WOOD)


@lru_cache(maxsize=4)
def _emblem(side: Side, radius: int, ground: Colour) -> Sprite:
    sketch = Sketch(3 * radius + 8, 3 * radius + 8)
    emblem(sketch, side, radius, (0, 0))
    return sketch.finish(ground)


def _write(sketch: Sketch, name: str, height: int, ink: Colour) -> None:
    """A number gets the sign that it has in messages, which sets it apart from a count."""
    if name.isdigit():
        sketch.text("#", height * 3 // 5, ink, (-height * 0.43, 0), widest=height // 2)
    sketch.text(name, height, ink, (height * 0.28 if name.isdigit() else 0, 0))


def _key_size(layout: Layout) -> Point:
    size = min(_KEY_SIZE, layout.pitch - 8)
    return size, min(size, layout.rail_height - 12)


def _letter(layout: Layout, pit: int) -> str:
    if isinstance(layout, TroughLayout):
        return str(pit % layout.width + 1)
    return Position((0,) * len(layout.pits), (0, 0), None).letter(pit)
