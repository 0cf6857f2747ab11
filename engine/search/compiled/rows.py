"""Kalah's moves on two words: a row is six bytes, with its first pit lowest."""

import numpy as np

from engine.notation import MAX_SEEDS
from engine.search.compiled.jit import Words, inline
from engine.search.endgames import PITS

ONES = 0x010101010101
_RING = 2 * PITS + 1
# What a lap adds to each row and to the store, and whether it ends there. If it ends in the mover's
# row: a row with just the last seed, and the pit opposite.
_MINE, _THEIRS, _WON, _AGAIN, _HOME, _FACING = range(6)


def to_row(pits: tuple[int, ...] | list[int]) -> int:
    return int.from_bytes(bytes(pits), "little")


def _laps() -> Words:
    laps = np.zeros((MAX_SEEDS + 1, 8, 8), np.int64)
    for pit in range(PITS):
        ring = [0] * _RING
        for seeds in range(1, MAX_SEEDS + 1):
            last = (pit + seeds) % _RING
            ring[last] += 1
            lap = laps[seeds, pit]
            lap[_MINE] = to_row(ring[:PITS]) - (seeds << 8 * pit)
            lap[_THEIRS], lap[_WON], lap[_AGAIN] = to_row(ring[-PITS:]), ring[PITS], last == PITS
            if last < PITS:
                lap[_HOME], lap[_FACING] = 1 << 8 * last, PITS - 1 - last
    return laps


_LAPS = _laps()


@inline
def seeds_in(row: int, pit: int) -> int:
    return row >> (8 * pit & 63) & 255


@inline
def total(row: int) -> int:
    return row * ONES >> 40 & 255


@inline
def filled(row: int) -> int:
    """A row with one seed in each pit that holds any."""
    return (row | (row | ONES << 7) - ONES) >> 7 & ONES


@inline
def play(mine: int, theirs: int, pit: int, always: int) -> tuple[int, int, int, int]:
    """Both rows after a move, the seeds won by it, and 1 if the mover goes again."""
    lap = _LAPS[seeds_in(mine, pit), pit]
    mine, theirs, home = mine + lap[_MINE], theirs + lap[_THEIRS], lap[_HOME]
    # There are no branches here, because the processor could not predict them.
    facing = seeds_in(theirs, lap[_FACING])
    taken = (home != 0) & (mine & home * 255 == home) & (facing + always != 0)
    mine -= taken * home
    theirs -= taken * facing << (8 * lap[_FACING] & 63)
    return mine, theirs, lap[_WON] + taken * (facing + 1), lap[_AGAIN]
