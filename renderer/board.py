"""The layers of a picture, from cached parts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from engine import Move, Position, Side
from engine.steps import Capture, Drop
from renderer import marks
from renderer.layout import CENTRE, Layout, Point
from renderer.palette import CREAM, GOLD, SIDE_COLOURS, Colour
from renderer.seeds import pile
from renderer.sides import plaque, rail
from renderer.sprite import Stamp, merge


def contents(layout: Layout, position: Position, turn: Side | None) -> list[Stamp]:
    """The rails, lit for the side whose `turn` it is, and what is in the pits and stores."""
    stamps = [rail(layout, side, side is turn) for side in Side]
    stamps += [marks.gilding(layout.radius).at(layout.centre(pit)) for pit in position.marked]
    radius, counts = layout.radius, position.places
    for place, (centre, stretch, beside) in enumerate(_spots(layout)):
        if place in position.closed:
            stamps.append(marks.straw(radius).at(centre))
            continue
        if counts[place]:
            stamps.append(_heap(centre, radius, stretch, counts[place]))
        stamps.append(marks.numeral(counts[place]).at(beside))
    return stamps


def turn_marks(layout: Layout, moves: Sequence[Move], now: Position) -> Iterator[Stamp]:
    """The pits that `moves` began from, where the last one ended, and what they won."""
    # Marks from before the board was laid out afresh would point at seeds they have no part in.
    moves = [move for move in moves if move.before.round == now.round]
    if not moves:
        return
    origins = sorted({move.pit for move in moves})
    end = moves[-1].all(Drop)[-1].place
    yield from (arrow(layout, pit, now.owner(pit)) for pit in origins if not now.pits[pit])
    yield landing(layout, end, inside=end in origins)
    yield from (origin(layout, pit) for pit in origins)

    taken: Counter[tuple[int, Side]] = Counter()
    for move in moves:
        for step in move.all(Capture):
            taken[step.pit, step.side] += step.seeds
    for (pit, side), seeds in taken.items():
        # A later move may have sown the pit again, and its seeds must show.
        if not now.pits[pit]:
            yield capture(layout, Capture(pit, seeds, side))
    then = moves[0].before.stores
    yield from gains(layout, {side: now.stores[side] - then[side] for side in Side})


def result(layout: Layout, score: tuple[int, int], winner: Side | None) -> Iterator[Stamp]:
    """The score over the empty pits, and a ring round the winner's store."""
    if winner is not None:
        yield ring(layout, layout.store(winner), GOLD)
    yield plaque(score, winner, min(Side, key=layout.heading)).at(CENTRE)


def gains(layout: Layout, won: Mapping[Side, int]) -> list[Stamp]:
    return [
        marks.gain(seeds, SIDE_COLOURS[side]).at(layout.badge(layout.store(side)))
        for side, seeds in won.items()
        if seeds
    ]


def capture(layout: Layout, step: Capture) -> Stamp:
    burst = marks.burst(step.seeds, layout.heading(step.side), SIDE_COLOURS[step.side])
    return burst.at(layout.centre(step.pit))


def landing(layout: Layout, place: int, *, inside: bool) -> Stamp:
    """Where the last seed fell. The ring goes `inside` another if sowing also began there."""
    radius = layout.radius - 10 * inside
    return marks.ring(radius, layout.stretch(place), CREAM).at(layout.centre(place))


def ring(layout: Layout, place: int, colour: Colour) -> Stamp:
    return marks.ring(layout.radius, layout.stretch(place), colour).at(layout.centre(place))


def origin(layout: Layout, pit: int) -> Stamp:
    return marks.dashed_ring(layout.radius).at(layout.centre(pit))


def arrow(layout: Layout, pit: int, side: Side) -> Stamp:
    """The way that `side` carried the seeds of `pit`."""
    heading = layout.heading(layout.side(pit))
    return marks.arrow(heading, SIDE_COLOURS[side]).at(layout.centre(pit))


# Keyed by spot and not by place, so that a board turned round needs no sprites of its own.
@lru_cache(maxsize=900)
def _heap(centre: Point, radius: int, stretch: int, count: int) -> Stamp:
    return merge(pile(centre, radius, stretch)[:count])


@lru_cache(maxsize=16)
def _spots(layout: Layout) -> list[tuple[Point, int, Point]]:
    """The centre, the stretch and the spot for the count of each place."""
    return [(layout.centre(p), layout.stretch(p), layout.count(p)) for p in layout.places]
