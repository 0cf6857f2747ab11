"""The layers of a picture, from cached parts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from engine import Move, Position, Side
from engine.steps import Capture, Drop, Sweep, Toll
from renderer import marks
from renderer.layout import CENTRE, Layout, TroughLayout
from renderer.palette import CREAM, GOLD, HOLLOW, SIDE_COLOURS, Colour, mix
from renderer.scene import inlay
from renderer.seeds import pairs, pile
from renderer.sides import plaque, tuzdyk
from renderer.sprite import Stamp


def contents(layout: Layout, position: Position) -> list[Stamp]:
    """What is in the pits and stores."""
    stamps = [
        _filled(layout, place, count)
        for place, count in zip(layout.places, position.places, strict=False)
        if place not in position.closed and place not in position.tuzdyks
    ]
    stamps += [_tuzdyk(layout, pit) for pit in sorted(position.tuzdyks)]
    stamps += [marks.straws(layout.hollow(pit)).at(layout.centre(pit)) for pit in position.closed]
    stamps += [marks.gilding(layout.radius).at(layout.bowl_centre(pit)) for pit in position.marked]
    return stamps


def numeral(layout: Layout, place: int, count: int) -> Stamp:
    """A score is large and in its side's colour. A pit's zero is muted, so the eye passes it."""
    if place in layout.pits:
        colour = CREAM if count else mix(HOLLOW, CREAM, 1 / 3)
        height = layout.digit_height
    else:
        colour = mix(SIDE_COLOURS[layout.side(place)], CREAM, 1 / 3)
        height = layout.score_height(count)
    return marks.numeral(count, height, layout.count_width(place), colour).at(layout.numeral(place))


def turn_marks(layout: Layout, moves: Sequence[Move], now: Position) -> Iterator[Stamp]:
    """The pits that `moves` began from, where the last one ended, and what they won."""
    # Marks from before the board was laid out afresh would point at seeds they have no part in.
    moves = [move for move in moves if move.before.round == now.round]
    if not moves:
        return
    origins = sorted({move.pit for move in moves})
    end = moves[-1].all(Drop)[-1].place
    yield from (arrow(layout, pit, now.owner(pit)) for pit in origins if not now.pits[pit])
    yield ring(layout, end, CREAM)
    yield from (origin(layout, pit) for pit in origins)

    taken: Counter[tuple[int, Side]] = Counter()
    for move in moves:
        for step in move.all(Capture):
            taken[step.pit, step.side] += step.seeds
    for (pit, side), seeds in taken.items():
        # A later move may have sown the pit again, and its seeds must show.
        if not now.pits[pit]:
            yield capture(layout, Capture(pit, seeds, side))
    tolls: Counter[int] = Counter()
    for move in moves:
        tolls.update({step.pit: step.seeds for step in move.all(Toll)})
    for pit, seeds in tolls.items():
        yield gain(layout, pit, seeds, SIDE_COLOURS[now.owner(pit).other])
    then = moves[0].before.stores
    yield from gains(layout, {side: now.stores[side] - then[side] for side in Side})


def result(layout: Layout, score: tuple[int, int], winner: Side | None) -> Iterator[Stamp]:
    """The score over the empty pits, and a ring round the winner's store."""
    if winner is not None:
        yield ring(layout, layout.store(winner), GOLD)
    yield plaque(score, winner, min(Side, key=layout.heading)).at(CENTRE)


def gains(layout: Layout, won: Mapping[Side, int]) -> list[Stamp]:
    return [
        gain(layout, layout.store(side), seeds, SIDE_COLOURS[side])
        for side, seeds in won.items()
        if seeds
    ]


@lru_cache(maxsize=512)
def gain(layout: Layout, place: int, seeds: int, colour: Colour) -> Stamp:
    return marks.gain(seeds, layout.badge_radius(place), colour).at(layout.badge(place))


def capture(layout: Layout, step: Capture) -> Stamp:
    heading, colour = layout.heading(step.side), SIDE_COLOURS[step.side]
    burst = marks.burst(step.seeds, min(layout.radius, 44), heading, colour)
    return burst.at(layout.bowl_centre(step.pit))


@lru_cache(maxsize=512)
def ring(layout: Layout, place: int, colour: Colour) -> Stamp:
    return marks.ring(layout.hollow(place), colour).at(layout.centre(place))


@lru_cache(maxsize=256)
def origin(layout: Layout, pit: int) -> Stamp:
    return marks.dashed_ring(layout.hollow(pit)).at(layout.centre(pit))


def sweep(layout: Layout, step: Sweep) -> Stamp:
    """The way to the store that a pit was swept into."""
    sprite = marks.arrow(layout.radius, layout.heading(step.side), SIDE_COLOURS[step.side])
    return sprite.at(layout.bowl_centre(step.pit))


def arrow(layout: Layout, pit: int, side: Side) -> Stamp:
    """The way that `side` carried the seeds of `pit`."""
    heading = layout.heading(layout.side(pit))
    return marks.arrow(layout.radius, heading, SIDE_COLOURS[side]).at(layout.bowl_centre(pit))


def _tuzdyk(layout: Layout, pit: int) -> Stamp:
    """The emblem stands in place of a count."""
    centre = layout.centre(pit)
    emblem_y = (layout.numeral(pit)[1] - centre[1]) * 4 // 5
    return tuzdyk(layout.hollow(pit), layout.side(pit).other, emblem_y).at(centre)


@lru_cache(maxsize=1200)
def _filled(layout: Layout, place: int, count: int) -> Stamp:
    if isinstance(layout, TroughLayout):
        seeds = pairs(layout, place, count)
    else:
        seeds = pile(layout, place)[:count]
    return inlay(layout, [*seeds, numeral(layout, place, count)])
