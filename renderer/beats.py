"""Retells the steps of a move as beats: the moments that an animation stops on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine import Move, Position
from engine.steps import Capture, Drop, Lift, NewRound, NewTuzdyk, Sweep, Toll, apply_steps

# How long each kind of beat lasts, in milliseconds.
_REACH, _LIFT, _LAP, _CAPTURE, _SWEEP, _SCORE, _NEW_ROUND = 400, 350, 550, 500, 250, 1400, 800
# Seeds fall faster when there are many, within these limits.
_SOWING, _SLOWEST_DROP, _FASTEST_DROP = 2400, 280, 180


@dataclass(frozen=True, slots=True)
class Beat:
    """The board at one moment, and what is to be pointed out on it."""

    position: Position
    ms: int
    origin: int | None = None
    hand: int | None = None
    held: int = 0
    # The places that a whole lap has just sown, once for each seed.
    trail: tuple[int, ...] = ()
    taken: tuple[Capture | Sweep | Toll, ...] = ()
    shows_score: bool = False
    skips: bool = False


def beats(move: Move, *, seed_by_seed: bool) -> Iterator[Beat]:
    """The whole of `move`, with a beat for each seed or else for each lap."""
    board = move.before
    places = list(board.places)
    drop_ms = max(_FASTEST_DROP, min(_SLOWEST_DROP, _SOWING // len(move.all(Drop))))
    held = 0
    trail: list[int] = []
    taken: tuple[Capture | Sweep | Toll, ...] = ()

    def now() -> Position:
        return replace(board, pits=tuple(places[:-2]), stores=(places[-2], places[-1]))

    yield Beat(board, _REACH, move.pit, hand=move.pit)
    for step in move.steps:
        if isinstance(step, NewRound):
            yield Beat(now(), _SCORE, shows_score=True)
            yield Beat(step.position, _NEW_ROUND)
        apply_steps(places, [step])
        match step:
            case Lift(pit, held):
                trail = []
                yield Beat(now(), _LIFT, move.pit, pit, held)
            case Drop(place):
                held -= 1
                trail.append(place)
                if seed_by_seed:
                    # The last seed decides what follows, so the eye gets longer to find it.
                    yield Beat(now(), drop_ms if held else _LIFT, move.pit, place, held)
                elif not held:
                    yield Beat(now(), _LAP, move.pit, place, trail=tuple(trail))
            case Capture() | Toll():
                taken += (step,)
                yield Beat(now(), _CAPTURE, move.pit, taken=taken)
            case NewTuzdyk(pit):
                board = replace(board, tuzdyks=board.tuzdyks | {pit})
                yield Beat(now(), _CAPTURE, move.pit, taken=taken)
            case Sweep():
                # The sweep is counted apart from the captures before it.
                taken = (*(other for other in taken if isinstance(other, Sweep)), step)
                yield Beat(now(), _SWEEP, taken=taken)
