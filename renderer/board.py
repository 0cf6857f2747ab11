"""The layers of a picture, from cached parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine import Move, Position, Side
from engine.steps import Capture, Drop, NewRound
from renderer import marks
from renderer.layout import CENTRE, Layout
from renderer.palette import CREAM, GOLD, SIDE_COLOURS, Colour
from renderer.seeds import pile
from renderer.sides import plaque, rail
from renderer.sprite import Stamp, merge


def contents(layout: Layout, position: Position, turn: Side | None) -> list[Stamp]:
    """The rails, lit for the side whose `turn` it is, and what is in the pits and stores."""
    stamps = [rail(layout, side, side is turn) for side in Side]
    stamps += [marks.gilding(layout.radius).at(layout.centre(pit)) for pit in position.marked]
    for place, count in zip(layout.places, position.places, strict=False):
        if place in position.closed:
            stamps.append(marks.straw(layout.radius).at(layout.centre(place)))
        else:
            stamps += _holding(layout, place, count)
    return stamps


def move_marks(layout: Layout, move: Move, pits: Sequence[int]) -> Iterator[Stamp]:
    """Where `move` began and ended, and what it captured. It left `pits` behind."""
    if move.all(NewRound):
        # The board was laid out afresh, so marks would point at seeds they have no part in.
        return
    end = move.all(Drop)[-1].place

    if not pits[move.pit]:
        yield arrow(layout, move.pit, move.side)
    # A move may end where it began. Then one ring goes inside the other.
    radius = layout.radius - 10 * (end == move.pit)
    yield marks.ring(radius, layout.stretch(end), CREAM).at(layout.centre(end))
    yield origin(layout, move.pit)

    won: Counter[Side] = Counter()
    for capture in move.all(Capture):
        yield marks.burst(capture.seeds).at(layout.centre(capture.pit))
        won[capture.side] += capture.seeds
    yield from gains(layout, won)


def result(layout: Layout, score: tuple[int, int], winner: Side | None) -> Iterator[Stamp]:
    """The score over the empty pits, and a ring round the winner's store."""
    if winner is not None:
        yield ring(layout, layout.store(winner), GOLD)
    yield plaque(score, winner, min(Side, key=layout.heading)).at(CENTRE)


def gains(layout: Layout, won: Counter[Side]) -> list[Stamp]:
    return [marks.gain(seeds).at(layout.badge(layout.store(side))) for side, seeds in won.items()]


def ring(layout: Layout, place: int, colour: Colour) -> Stamp:
    return marks.ring(layout.radius, layout.stretch(place), colour).at(layout.centre(place))


def origin(layout: Layout, pit: int) -> Stamp:
    return marks.dashed_ring(layout.radius).at(layout.centre(pit))


def arrow(layout: Layout, pit: int, side: Side) -> Stamp:
    return marks.arrow(layout.heading(side), SIDE_COLOURS[side]).at(layout.centre(pit))


@lru_cache(maxsize=900)
def _holding(layout: Layout, place: int, count: int) -> tuple[Stamp, ...]:
    number = marks.numeral(count).at(layout.count(place))
    return (merge(pile(layout, place)[:count]), number) if count else (number,)
