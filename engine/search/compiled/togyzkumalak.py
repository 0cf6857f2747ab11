"""Togyzkumalak's moves on a board of three words, sown by table."""

import numpy as np

from engine.notation import MAX_SEEDS
from engine.search.compiled.jit import Words, inline
from engine.search.compiled.rows import seeds_in
from engine.search.compiled.words import HALF, NINTH, TUZDYKS, Board, seeds_at, total, tuzdyk_bytes

_PITS = 9
# What a lap adds to each word, and the opponent's pit where it ends, or -1.
_MINE, _THEIRS, _REST, _LAST = range(4)


def _laps() -> Words:
    laps = np.zeros((MAX_SEEDS + 1, _PITS, 4), np.int64)
    # One seed in each pit of the ring, in the three words.
    one = np.zeros((2, _PITS, 3), np.int64)
    for side in range(2):
        one[side, :NINTH, side], one[side, NINTH, _REST] = 1 << 8 * np.arange(8), 1 << HALF * side
    ring = one.reshape(-1, 3)
    for pit in range(_PITS):
        last = (pit + np.arange(MAX_SEEDS)) % len(ring)
        laps[1:, pit, :_LAST] = (ring[last] - ring[pit]).cumsum(axis=0)
        laps[1:, pit, _LAST] = np.maximum(last - _PITS, -1)
    # A lone seed steps on, as the second of two would.
    laps[1] = laps[2]
    return laps


_LAPS = _laps()


@inline
def play(board: Board, pit: int) -> tuple[Board, int]:
    """The board after a move, still as the mover sees it, and the lead gained."""
    mine, theirs, rest = board
    lap = _LAPS[seeds_at(mine, rest, pit), pit]
    mine, theirs, rest, last = (
        mine + lap[_MINE],
        theirs + lap[_THEIRS],
        rest + lap[_REST],
        lap[_LAST],
    )
    lost, gained = mine & tuzdyk_bytes(rest), theirs & tuzdyk_bytes(rest >> HALF)
    mine, theirs, won = mine ^ lost, theirs ^ gained, total(gained) - total(lost)

    # There are no branches here, because the processor could not predict them.
    seeds, ninth = seeds_in(theirs, last) * (last >> 3 == 0), (rest >> HALF & 255) * (last == NINTH)
    allowed = (rest >> HALF + TUZDYKS == 0) & (rest >> TUZDYKS + (last & 7) & 1 == 0)
    tuzdyk = (seeds == 3) & allowed
    seeds *= (seeds & 1 == 0) | tuzdyk
    ninth *= ninth & 1 == 0
    theirs -= seeds << (8 * last & 63)
    rest += (tuzdyk << HALF + TUZDYKS + (last & 7)) - (ninth << HALF)
    return (mine, theirs, rest), won + seeds + ninth
