"""What a beat looks like."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine import Side
from engine.steps import Capture, Toll
from renderer import board
from renderer.beats import Beat
from renderer.hand import fast_forward, hand
from renderer.layout import CENTRE, Layout
from renderer.palette import GOLD, SIDE_COLOURS
from renderer.scene import Scene
from renderer.sprite import Stamp


def beat_scene(
    layout: Layout, rails: list[Stamp], beat: Beat, rings: Iterable[Stamp] = ()
) -> Scene:
    """Any further `rings` lie over the seeds and under the beat's own marks."""
    stamps = [*board.contents(layout, beat.position), *rings, *_marks(layout, beat)]
    return Scene(layout, rails, stamps)


def _marks(layout: Layout, beat: Beat) -> Iterator[Stamp]:
    mover = beat.position.turn
    colour = GOLD if mover is None else SIDE_COLOURS[mover]
    if beat.origin is not None and beat.origin != beat.hand:
        yield board.origin(layout, beat.origin)
    if beat.hand is not None:
        yield board.ring(layout, beat.hand, colour)
        # After a whole lap the hand is empty, and would only hide what the lap left.
        if not beat.trail:
            yield hand(layout, beat.hand, beat.held, colour)
    for place, seeds in Counter(beat.trail).items():
        yield board.gain(layout, place, seeds, colour)

    won: Counter[Side] = Counter()
    for step in beat.taken:
        won[step.side] += step.seeds
        if isinstance(step, Capture):
            yield board.capture(layout, step)
        elif isinstance(step, Toll):
            yield board.gain(layout, step.pit, step.seeds, SIDE_COLOURS[step.side])
        else:
            yield board.sweep(layout, step)
    yield from board.gains(layout, won)

    if beat.shows_score:
        south, north = score = beat.position.stores
        yield from board.result(layout, score, None if south == north else Side(north > south))
    if beat.skips:
        yield fast_forward().at(CENTRE)
