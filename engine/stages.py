"""A move cut into the stages that a learner is shown one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.position import Position
from engine.steps import Capture, End, Lift, Move, NewRound, NewTuzdyk, Step, apply_steps


@dataclass(frozen=True, slots=True)
class Stage:
    """A lap and its tolls, the captures, the end of play or a new round. See its first step."""

    move: Move
    # From 0. The laps come first.
    number: int
    steps: tuple[Step, ...]
    after: Position


def stages(move: Move) -> Iterator[Stage]:
    steps, places = move.steps, list(move.before.places)
    starts = [
        index
        for index, step in enumerate(steps)
        if isinstance(step, Lift | End | NewRound)
        or (isinstance(step, Capture) and not isinstance(steps[index - 1], Capture))
    ]
    board = move.before
    for number, (start, stop) in enumerate(pairwise([*starts, len(steps)])):
        apply_steps(places, steps[start:stop])
        first = steps[start]
        won = {step.pit for step in steps[start:stop] if isinstance(step, NewTuzdyk)}
        board = replace(board, tuzdyks=board.tuzdyks | won)
        after = (
            first.position
            if isinstance(first, NewRound)
            else replace(board, pits=tuple(places[:-2]), stores=(places[-2], places[-1]))
        )
        yield Stage(move, number, steps[start:stop], after)
