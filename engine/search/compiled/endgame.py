"""Kalah's endgame table: for every board of few seeds, how many more of them the mover wins."""

from math import comb

import numpy as np

from engine.search.compiled.jit import Bytes, Words, inline, kernel
from engine.search.compiled.rows import ONES, play, seeds_in, total
from engine.search.endgames import MOST_SEEDS, PITS, boards

# _BELOW[pit, seeds] counts the ways to put fewer than `seeds` seeds in pits 0 to `pit`.
_BELOW = np.array(
    [[comb(seeds + pit, pit + 1) for seeds in range(MOST_SEEDS + 2)] for pit in range(PITS)]
)


def _starts() -> Words:
    """By the table's seeds and the mover's: where the first of those boards would be."""
    starts = np.zeros((MOST_SEEDS + 1, MOST_SEEDS + 1), np.int64)
    fewer = _BELOW[-1]
    for limit in range(MOST_SEEDS + 1):
        start = 0
        for seeds in range(limit + 1):
            replies = fewer[limit - seeds + 1]
            starts[limit, seeds] = start - fewer[seeds] * replies
            start += (fewer[seeds + 1] - fewer[seeds]) * replies
    return starts


_STARTS = _starts()


@inline
def _rank(row: int) -> int:
    """Rows are numbered by their seeds, and moving seeds forward lowers the number."""
    sums = row * ONES
    rank = 0
    for pit in range(PITS):
        rank += _BELOW[pit, seeds_in(sums, pit)]
    return rank


@inline
def index_of(mine: int, theirs: int, limit: int) -> int:
    seeds = total(mine)
    replies = _BELOW[PITS - 1, limit - seeds + 1]
    return int(_STARTS[limit, seeds] + _rank(mine) * replies + _rank(theirs))


@inline
def _solve(values: Bytes, mine: int, theirs: int, limit: int, always: int) -> None:
    best = -limit
    for pit in range(PITS):
        if seeds_in(mine, pit):
            near, far, value, again = play(mine, theirs, pit, always)
            if near == 0 or far == 0:
                value += total(near) - total(far)
            elif again:
                value += values[index_of(near, far, limit)]
            else:
                value -= values[index_of(far, near, limit)]
            best = max(best, value)
    values[index_of(mine, theirs, limit)] = best


@kernel("void(int8[::1], int64[::1], int64, int64)")
def _fill(values: Bytes, rows: Words, limit: int, always: int) -> None:
    # A move either wins seeds or lowers the rank of one row, so this order meets its result first.
    first = _BELOW[PITS - 1]
    for seeds in range(2, limit + 1):
        for more in range((seeds + 1) // 2, seeds):
            fewer = seeds - more
            for high in range(first[more], first[more + 1]):
                for low in range(first[fewer], min(first[fewer + 1], high + 1)):
                    mine, theirs = rows[low], rows[high]
                    for _ in range(2):
                        _solve(values, mine, theirs, limit, always)
                        mine, theirs = theirs, mine


def build(values: memoryview, limit: int, always: bool) -> None:
    """Fill `values`, which begin as zeros, for all boards with up to `limit` seeds."""
    rows = np.arange(limit + 1)
    sums = rows
    for pit in range(1, PITS):
        groups = [
            rows[sums <= seeds] + (seeds - sums[sums <= seeds] << 8 * pit)
            for seeds in range(limit + 1)
        ]
        rows = np.concatenate(groups)
        sums = np.repeat(np.arange(limit + 1), [len(group) for group in groups])
    _fill(np.frombuffer(values, np.int8, boards(limit)), rows, limit, always)
