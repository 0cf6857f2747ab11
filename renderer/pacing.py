"""Chooses how much of a run of moves to show, so that it is over in time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from engine import Move
from engine.steps import Drop
from renderer.beats import Beat, beats

# With the first frame, this keeps the motion within twelve seconds.
_LONGEST_MS = 11_800
_OPENING_MS, _SKIP_MS = 3_600, 800
_MOST_SINGLE_SEEDS = 26
_BRIEF_MS, _MOST_BRIEF_BEATS = 1_000, 3


def pace(moves: Sequence[Move]) -> list[Beat]:
    """Short moves seed by seed if there is time, else lap by lap, else without the middle."""
    for most in (_MOST_SINGLE_SEEDS, _MOST_SINGLE_SEEDS // 3, 0):
        told = [
            beat for move in moves for beat in beats(move, seed_by_seed=len(move.all(Drop)) <= most)
        ]
        if sum(beat.ms for beat in told) <= _LONGEST_MS:
            return told
    opening = told[: _fitting(told, _OPENING_MS)]
    ending = told[-_fitting(reversed(told), _LONGEST_MS - _OPENING_MS - _SKIP_MS) :]
    # A lap is shown whole or not at all.
    if opening[-1].held:
        opening.pop()
    if ending[0].trail:
        del ending[0]
    skip = replace(opening[-1], ms=_SKIP_MS, hand=None, trail=(), shows_score=False, skips=True)
    return [*opening, skip, *ending]


def glimpse(moves: Sequence[Move]) -> list[Beat]:
    """About a second: the first pit, then a few of the laps and captures, ending with the last."""
    reach, *rest = (beat for move in moves for beat in beats(move, seed_by_seed=False))
    told = [beat for beat in rest if beat.trail or beat.taken]
    count = min(len(told), _MOST_BRIEF_BEATS)
    chosen = [reach, *(told[len(told) * (index + 1) // count - 1] for index in range(count))]
    # A GIF counts in hundredths of a second.
    return [replace(beat, ms=_BRIEF_MS // len(chosen) // 10 * 10) for beat in chosen]


def _fitting(told: Iterable[Beat], ms: int) -> int:
    """How many beats from the front fit in `ms`."""
    return sum(total <= ms for total in accumulate(beat.ms for beat in told))
