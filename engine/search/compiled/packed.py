"""One round of any game on two words, the mover's row and the other's, with a byte for each pit.

Kalah and Oware sow by table. Other games are unpacked, and played by `moves`.
"""

from dataclasses import replace

import numpy as np

from engine import endings
from engine.notation import MAX_SEEDS
from engine.rules import Rules
from engine.search.compiled import moves, rows
from engine.search.compiled import parts as p
from engine.search.compiled.jit import Words, inline, kernel, window
from engine.search.compiled.rows import seeds_in, to_row
from engine.search.endgames import PITS, covers
from engine.variants import parse_rules

# A packed game is its kind, its rules as `parts` encodes them, and two boards to unpack onto.
_KIND, _RULES = range(2)
_BEFORE = _RULES + p.ROUTE + 2 * p.PLACES
_AFTER = _BEFORE + p.BOARD_SIZE
SIZE = _AFTER + p.BOARD_SIZE
WIDTH, SOWS_STORE = _RULES + p.WIDTH, _RULES + p.SOWS_STORE
_OTHER, _KALAH, _OWARE = range(3)

_ONES = 0x0101010101010101
_HIGH_BITS = -0x7F7F7F7F7F7F7F80
# What a lap of Oware adds to each row, and the opponent's pit where it ends, or -1.
_MINE, _THEIRS, _LAST = range(3)


def encode(rules: Rules) -> Words:
    """There are no stores here, so ending the game on a majority is left to the caller."""
    kind = _KALAH if covers(rules) else _OWARE if rules == parse_rules("oware") else _OTHER
    if rules.ending is endings.majority_or_stuck:
        rules = replace(rules, ending=endings.mover_stuck)
    code = p.encode_rules(rules)
    assert code is not None and rules.rounds == 1
    game = np.zeros(SIZE, np.int64)
    game[_KIND], game[_RULES:_BEFORE], game[_BEFORE + p.ROUND] = kind, code, 1
    return game


def _oware_laps() -> Words:
    laps = np.zeros((MAX_SEEDS + 1, 8, 4), np.int64)
    for pit in range(PITS):
        ring = [0] * (2 * PITS)
        for seeds in range(1, MAX_SEEDS + 1):
            last = (pit + 1 + (seeds - 1) % (2 * PITS - 1)) % (2 * PITS)
            ring[last] += 1
            mine = to_row(ring[:PITS]) - (seeds << 8 * pit)
            laps[seeds, pit, :3] = mine, to_row(ring[PITS:]), max(last - PITS, -1)
    return laps


_OWARE_LAPS = _oware_laps()


@inline
def total(row: int) -> int:
    return row * _ONES >> 56 & 255


@inline
def _filled(row: int) -> int:
    return (row | (row | _HIGH_BITS) - _ONES) >> 7 & _ONES


@inline
def _oware_pits(mine: int, theirs: int) -> int:
    if theirs:
        return _filled(mine)
    feeding = 0
    for pit in range(PITS):
        feeding |= (pit + seeds_in(mine, pit) >= PITS) << 8 * pit
    return feeding


@inline
def _play_oware(mine: int, theirs: int, pit: int) -> tuple[int, int, int]:
    lap = _OWARE_LAPS[seeds_in(mine, pit), pit]
    mine, theirs, last = mine + lap[_MINE], theirs + lap[_THEIRS], lap[_LAST]
    rest = theirs
    while (last >= 0) & (seeds_in(rest, last) >> 1 == 1):
        rest &= ~(255 << 8 * last)
        last -= 1
    # A move that would take every seed takes none.
    rest = rest if rest else theirs
    return mine, rest, total(theirs - rest)


@inline
def _unpack(game: Words, mine: int, theirs: int) -> Words:
    board, width = window(game, _BEFORE), game[WIDTH]
    for pit in range(width):
        board[pit], board[width + pit] = seeds_in(mine, pit), seeds_in(theirs, pit)
    return board


@kernel("int64(CPointer(int64), int64, int64)")
def _other_pits(game: Words, mine: int, theirs: int) -> int:
    legal, spread = moves.legal_pits(window(game, _RULES), _unpack(game, mine, theirs)), 0
    for pit in range(game[WIDTH]):
        spread |= (legal >> pit & 1) << 8 * pit
    return spread


@kernel("UniTuple(int64, 4)(CPointer(int64), int64, int64, int64)")
def _play_other(game: Words, mine: int, theirs: int, pit: int) -> tuple[int, int, int, int]:
    before, after, width = _unpack(game, mine, theirs), window(game, _AFTER), game[WIDTH]
    # The trail is one key, the 0 that `before` keeps for its own, so nothing counts as repeated.
    moves.play(window(game, _RULES), before, pit, after, window(before, p.KEY))
    near = far = 0
    for index in range(width):
        near |= after[index] << 8 * index
        far |= after[width + index] << 8 * index
    return near, far, after[p.STORES] - after[p.STORES + 1], int(after[p.TURN] == 0)


@inline
def legal_pits(game: Words, mine: int, theirs: int) -> int:
    """A row with one seed in each pit that may be played. `game` is a bare pointer."""
    if game[_KIND] == _OWARE:
        return _oware_pits(mine, theirs)
    if game[_RULES + p.RESTRICTION] == p.UNRESTRICTED:
        return _filled(mine)
    return _other_pits(game, mine, theirs)


@inline
def play(game: Words, mine: int, theirs: int, pit: int) -> tuple[int, int, int, int]:
    """The next mover's row, the other row, the lead gained, and 1 if the mover goes again.

    If the move ends the game, both rows are empty and the gain includes what was left in them.
    """
    if game[_KIND] == _OWARE:
        near, far, won = _play_oware(mine, theirs, pit)
        again, over = 0, _oware_pits(far, near) == 0
    elif game[_KIND] == _KALAH:
        always = int(game[_RULES + p.CAPTURE] == p.OPPOSITE_ALWAYS)
        near, far, won, again = rows.play(mine, theirs, pit, always)
        over = (near == 0) | (far == 0)
    else:
        near, far, won, again = _play_other(game, mine, theirs, pit)
        over = False
    if over:
        return 0, 0, won + total(near) - total(far), 0
    return (near, far, won, again) if again else (far, near, won, again)
