"""A board in three words, as the mover sees it.

The first two are the mover's row and the other's, with a byte for each of eight pits. The third
has the rest of each row, the mover's half lowest: a ninth pit, and a bit for each tuzdyk.
"""

import numpy as np

from engine.position import Position, Side
from engine.search.compiled.jit import inline
from engine.search.compiled.rows import seeds_in, to_row

Board = tuple[int, int, int]

NINTH = 8
# Where the third word keeps the other's half, and where a half keeps its tuzdyks.
HALF, TUZDYKS = 16, 8
_NINTH_PITS = 255 | 255 << HALF
_ONES = 0x0101010101010101
_HIGH_BITS = -0x7F7F7F7F7F7F7F80
# A byte of ones for each bit of the index.
_BYTES = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint8) * np.uint8(255)
_SPREAD = _BYTES.view(np.int64).ravel()


def board_of(position: Position) -> Board:
    assert position.turn is not None
    rows, rest = [], 0
    for half, side in (0, position.turn), (HALF, Side(1 - position.turn)):
        row = position.row(side)
        seeds = [position.pits[pit] for pit in row]
        rows.append(int.from_bytes(bytes(seeds[:NINTH]), "little", signed=len(seeds) >= NINTH))
        tuzdyks = sum(1 << index for index, pit in enumerate(row) if pit in position.tuzdyks)
        rest |= (to_row(seeds[NINTH:]) | tuzdyks << TUZDYKS) << half
    return rows[0], rows[1], rest


@inline
def total(row: int) -> int:
    return row * _ONES >> 56 & 255


@inline
def on_board(board: Board) -> int:
    mine, theirs, rest = board
    return total(mine + theirs + (rest & _NINTH_PITS))


@inline
def surplus(board: Board) -> int:
    """How many more seeds the mover's row has than the other."""
    mine, theirs, rest = board
    return total(mine) + (rest & 255) - total(theirs) - (rest >> HALF & 255)


@inline
def turned(board: Board) -> Board:
    """As the other player sees it."""
    mine, theirs, rest = board
    return theirs, mine, rest >> HALF | (rest & 0xFFFF) << HALF


@inline
def seeds_at(row: int, half: int, pit: int) -> int:
    return half & 255 if pit == NINTH else seeds_in(row, pit)


@inline
def filled_pits(row: int, half: int) -> int:
    """A bit for each pit that holds seeds."""
    ones = (row | (row | _HIGH_BITS) - _ONES) >> 7 & _ONES
    return ones * 0x0102040810204080 >> 56 & 255 | (half & 255 != 0) << NINTH


@inline
def tuzdyk_bytes(half: int) -> int:
    """A row with 255 in each pit that is a tuzdyk."""
    return int(_SPREAD[half >> TUZDYKS & 255])
