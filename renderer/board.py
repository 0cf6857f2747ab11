"""Puts a picture together, in layers, from cached parts."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine import Move, Position, Side
from engine.steps import Capture, Drop, NewRound
from renderer import marks
from renderer.layout import CENTRE, Layout
from renderer.palette import CREAM, GOLD, SIDE_COLOURS
from renderer.png import Backdrop
from renderer.seeds import draw_seeds
from renderer.sides import draw_rail, plaque
from renderer.wood import carve


# The games need ten of these, at one megabyte each.
@lru_cache(maxsize=10)
def empty_board(layout: Layout, turn: Side | None) -> Backdrop:
    canvas = carve(layout)
    for side in Side:
        draw_rail(canvas, layout, side, lit=side is turn)
    return Backdrop(canvas)


def draw_position(canvas: Image.Image, layout: Layout, position: Position) -> None:
    """Fill the pits and stores of an empty board."""
    for pit in position.marked:
        marks.gilding(layout.radius).stamp(canvas, layout.centre(pit))
    for place, count in zip(layout.places, position.places, strict=False):
        if place in position.closed:
            marks.straw(layout.radius).stamp(canvas, layout.centre(place))
        else:
            draw_seeds(canvas, layout, place, count)
            marks.numeral(count).stamp(canvas, layout.count(place))


def draw_move(canvas: Image.Image, layout: Layout, move: Move, pits: Sequence[int]) -> None:
    """Mark where `move` began and ended, and what it captured. It left `pits` behind."""
    if move.all(NewRound):
        # The board was laid out afresh, so marks would point at seeds they have no part in.
        return
    captures = move.all(Capture)
    end = move.all(Drop)[-1].place

    if not pits[move.pit]:
        arrow = marks.arrow(layout.heading(move.side), SIDE_COLOURS[move.side])
        arrow.stamp(canvas, layout.centre(move.pit))
    # A move may end where it began. Then one ring goes inside the other.
    radius = layout.radius - 10 * (end == move.pit)
    marks.ring(radius, layout.stretch(end), CREAM).stamp(canvas, layout.centre(end))
    marks.dashed_ring(layout.radius).stamp(canvas, layout.centre(move.pit))

    won: Counter[Side] = Counter()
    for capture in captures:
        marks.burst(capture.seeds).stamp(canvas, layout.centre(capture.pit))
        won[capture.side] += capture.seeds
    for side, seeds in won.items():
        # At the far end of the store from its count, where it hides no seeds.
        store = layout.store(side)
        x, y = layout.count(store)
        marks.gain(seeds).stamp(canvas, (x, 2 * CENTRE[1] - y))


def draw_result(
    canvas: Image.Image, layout: Layout, score: tuple[int, int], winner: Side | None
) -> None:
    """Lay the score over the empty pits, and ring the winner's store."""
    if winner is not None:
        store = layout.store(winner)
        marks.ring(layout.radius, layout.stretch(store), GOLD).stamp(canvas, layout.centre(store))
    left = min(Side, key=layout.heading)
    plaque(score, winner, left).stamp(canvas, CENTRE)


def draw_next_pit(canvas: Image.Image, layout: Layout, pit: int) -> None:
    marks.ring(layout.radius, 0, GOLD).stamp(canvas, layout.centre(pit))
