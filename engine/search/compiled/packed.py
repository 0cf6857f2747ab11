"""One round of any game, on a board of three words.

Kalah, Oware and Togyzkumalak sow by table. Other games are unpacked, and played by `moves`.
"""

from dataclasses import replace

import numpy as np

from engine import endings
from engine.notation import MAX_SEEDS
from engine.rules import Rules
from engine.search.compiled import moves, rows, togyzkumalak, words
from engine.search.compiled import parts as p
from engine.search.compiled.jit import Words, inline, kernel, window
from engine.search.compiled.rows import seeds_in, to_row
from engine.search.compiled.words import HALF, NINTH, TUZDYKS, Board, seeds_at, total
from engine.search.endgames import PITS, covers
from engine.variants import parse_rules

# A packed game is its kind, its rules as `parts` encodes them, and two boards to unpack onto.
_KIND, _RULES = range(2)
_BEFORE = _RULES + p.ROUTE + 2 * p.PLACES
_AFTER = _BEFORE + p.BOARD_SIZE
SIZE = _AFTER + p.BOARD_SIZE
WIDTH, SOWS_STORE = _RULES + p.WIDTH, _RULES + p.SOWS_STORE
_OTHER, _KALAH, _OWARE, _TOGYZKUMALAK = range(4)
_KINDS = {parse_rules("oware"): _OWARE, parse_rules("togyzkumalak"): _TOGYZKUMALAK}

# What a lap of Oware adds to each row, and the opponent's pit where it ends, or -1.
_MINE, _THEIRS, _LAST = range(3)


def encode(rules: Rules) -> Words:
    """There are no stores here, so ending the game on a majority is left to the caller."""
    kind = _KALAH if covers(rules) else _KINDS.get(rules, _OTHER)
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
def _oware_pits(mine: int, theirs: int) -> int:
    if theirs:
        return words.filled_pits(mine, 0)
    feeding = 0
    for pit in range(PITS):
        feeding |= (pit + seeds_in(mine, pit) >= PITS) << pit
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
def _unpack(game: Words, board: Board) -> Words:
    (mine, theirs, rest), pits, width = board, window(game, _BEFORE), game[WIDTH]
    for pit in range(width):
        pits[pit], pits[width + pit] = (
            seeds_at(mine, rest, pit),
            seeds_at(theirs, rest >> HALF, pit),
        )
    pits[p.TUZDYKS] = rest >> TUZDYKS & 255 | rest >> HALF + TUZDYKS << width
    return pits


@kernel("int64(CPointer(int64), UniTuple(int64, 3))")
def _other_pits(game: Words, board: Board) -> int:
    return moves.legal_pits(window(game, _RULES), _unpack(game, board))


@kernel("Tuple((UniTuple(int64, 3), int64, int64))(CPointer(int64), UniTuple(int64, 3), int64)")
def _play_other(game: Words, board: Board, pit: int) -> tuple[Board, int, int]:
    before, after, width = _unpack(game, board), window(game, _AFTER), game[WIDTH]
    # The trail is one key, the 0 that `before` keeps for its own, so nothing counts as repeated.
    moves.play(window(game, _RULES), before, pit, after, window(before, p.KEY))
    near = far = 0
    for index in range(min(width, NINTH)):
        near |= after[index] << 8 * index
        far |= after[width + index] << 8 * index
    tuzdyks = after[p.TUZDYKS]
    rest = (tuzdyks & (1 << width) - 1 | tuzdyks >> width << HALF) << TUZDYKS
    if width > NINTH:
        rest |= after[NINTH] | after[width + NINTH] << HALF
    return (near, far, rest), after[p.STORES] - after[p.STORES + 1], int(after[p.TURN] == 0)


@inline
def legal_pits(game: Words, board: Board) -> int:
    """A bit for each pit that may be played. `game` is a bare pointer."""
    mine, theirs, rest = board
    if game[_KIND] == _OWARE:
        return _oware_pits(mine, theirs)
    if game[_RULES + p.RESTRICTION] == p.UNRESTRICTED:
        return words.filled_pits(mine, rest)
    return _other_pits(game, board)


@inline
def play(game: Words, board: Board, pit: int) -> tuple[Board, int, int]:
    """The board as the next mover sees it, the lead gained, and 1 if the mover goes again.

    If the move ends the game, the board is empty and the gain includes what was left on it.
    """
    mine, theirs, _ = board
    if game[_KIND] == _OWARE:
        near, far, won = _play_oware(mine, theirs, pit)
        after, again, over = (near, far, 0), 0, _oware_pits(far, near) == 0
    elif game[_KIND] == _KALAH:
        always = int(game[_RULES + p.CAPTURE] == p.OPPOSITE_ALWAYS)
        near, far, won, again = rows.play(mine, theirs, pit, always)
        after, over = (near, far, 0), (near == 0) | (far == 0)
    elif game[_KIND] == _TOGYZKUMALAK:
        after, won = togyzkumalak.play(board, pit)
        again, over = 0, after[1] | after[2] >> HALF & 255 == 0
    else:
        after, won, again = _play_other(game, board, pit)
        over = False
    if over:
        return (0, 0, 0), won + words.surplus(after), 0
    return after if again else words.turned(after), won, again
