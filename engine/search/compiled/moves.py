"""The compiled twin of `Game.play`, with its restrictions, endings and rounds.

`legal_pits` and `play` take their arrays as bare pointers.
"""

import random

import numpy as np

from engine.game import Game
from engine.rounds import FEWEST_TO_GO_ON, MOST_THAT_MARK
from engine.search.compiled import parts as p
from engine.search.compiled.jit import Words, inline, kernel
from engine.search.compiled.seeds import capture, in_pits, liftable, sow
from engine.search.probes import MAX_DEPTH

# Two independent sets of odd multipliers, to hash a board with.
_FACTORS = np.frombuffer(random.Random(0).randbytes(2 * p.KEY * 8), np.int64).reshape(2, -1) | 1


@inline
def hashed(rules: Words, board: Words, which: int) -> int:
    """The stores are left out, unless the rules look at them."""
    factors = _FACTORS[which]
    key = 0
    for slot in range(p.STORES):
        key += board[slot] * factors[slot]
    for slot in range(p.TURN, p.KEY):
        key += board[slot] * factors[slot]
    if rules[p.ENDING] == p.MAJORITY_OR_STUCK or board[p.ROUND] < rules[p.ROUNDS]:
        key += board[p.STORES] * factors[p.STORES] + board[p.STORES + 1] * factors[p.STORES + 1]
    # Sums of keys stand for sets of positions, so a key must not be linear in the seeds.
    key = (key ^ key >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D
    return key ^ key >> 32 & 0xFFFFFFFF


@kernel("int64(CPointer(int64), CPointer(int64))")
def legal_pits(rules: Words, board: Words) -> int:
    """A bit for each pit that may be played, the first of the mover's row lowest."""
    width = rules[p.WIDTH]
    row = board[p.TURN] * width
    legal = larger = reaching = last_open = 0
    for index in range(width):
        bit = liftable(board, row + index) << index
        legal |= bit
        larger |= bit if board[row + index] > 1 else 0
        reaching |= bit if index + board[row + index] >= width else 0
        last_open = last_open if board[p.CLOSED] >> row + index & 1 else 1 << index
    if rules[p.RESTRICTION] == p.MUST_FEED and not in_pits(board, width - row, 2 * width - row):
        return reaching
    if rules[p.RESTRICTION] == p.SINGLES_LAST:
        return larger or legal & ~last_open or legal
    return legal


@inline
def _ended(rules: Words, board: Words, can_move: bool) -> bool:
    ending, width = rules[p.ENDING], rules[p.WIDTH]
    south, north = in_pits(board, 0, width), in_pits(board, width, 2 * width)
    if ending == p.EITHER_ROW_EMPTY:
        return south == 0 or north == 0
    if ending == p.BOARD_EMPTY:
        return south + north == 0
    if ending == p.MAJORITY_OR_STUCK and abs(board[p.STORES] - board[p.STORES + 1]) > south + north:
        return True
    return not can_move


@inline
def _lay_out(rules: Words, board: Words) -> None:
    width, full = rules[p.WIDTH], rules[p.FULL]
    south, north = board[p.STORES], board[p.STORES + 1]
    board[p.ROUND] += 1
    board[p.STORES] = board[p.STORES + 1] = 0
    for pit in range(2 * width):
        board[pit] = full
    if south == north:
        return
    board[p.TURN] = loser = int(north < south)
    left = min(south, north)
    for pit in range(loser * width, (loser + 1) * width):
        board[pit] = seeds = min(full, left)
        left -= seeds
        if seeds == 0:
            board[p.CLOSED] |= 1 << pit
        elif seeds < full:
            board[2 * width - 1 - pit] = seeds
            if seeds <= MOST_THAT_MARK:
                board[p.MARKED] = 1 << pit | 1 << 2 * width - 1 - pit
    board[p.STORES + 1 - loser] = south + north - in_pits(board, 0, 2 * width)


@inline
def _end_round(rules: Words, board: Words) -> None:
    width = rules[p.WIDTH]
    for pit in range(2 * width):
        board[p.STORES + ((pit >= width) ^ rules[p.SWEEPS_ACROSS])] += board[pit]
        board[pit] = 0
    board[p.CLOSED] = board[p.MARKED] = board[p.TUZDYKS] = board[p.SEEN] = board[p.PAST] = 0
    fewest = min(board[p.STORES], board[p.STORES + 1])
    if board[p.ROUND] < rules[p.ROUNDS] and fewest >= FEWEST_TO_GO_ON:
        _lay_out(rules, board)
    else:
        board[p.TURN], board[p.ROUND] = p.OVER, 1


@kernel("void(CPointer(int64), CPointer(int64), int64, CPointer(int64), CPointer(int64))")
def play(rules: Words, before: Words, index: int, board: Words, trail: Words) -> None:
    """Fill `board` with the result of a move. `trail` has the keys of `before` and its past."""
    for slot in range(p.BOARD_SIZE):
        board[slot] = before[slot]
    side = before[p.TURN]
    last = sow(rules, board, side * rules[p.WIDTH] + index)
    capture(rules, board, last)
    if last < p.STORES:
        board[p.TURN] = 1 - side

    # Seeds that pass no store only move towards one, so where stores are sown nothing returns.
    scored = board[p.STORES] + board[p.STORES + 1] != before[p.STORES] + before[p.STORES + 1]
    if rules[p.SOWS_STORE] or scored:
        board[p.SEEN] = board[p.PAST] = 0
    else:
        board[p.SEEN] += 1
        board[p.PAST] += before[p.KEY]
    board[p.KEY] = key = hashed(rules, board, 0)
    repeated = False
    for earlier in range(board[p.SEEN]):
        repeated |= trail[earlier] == key

    can_move = legal_pits(rules, board) != 0
    if repeated or _ended(rules, board, can_move):
        _end_round(rules, board)
    elif not can_move:
        board[p.TURN] = 1 - board[p.TURN]
    else:
        return
    board[p.KEY] = hashed(rules, board, 0)


@kernel("int64(int64[::1], int64[::1])")
def _key_of(rules: Words, board: Words) -> int:
    return hashed(rules, board, 0)


def encode_game(rules: Words, game: Game) -> tuple[Words, Words]:
    """The board and its trail. The trail begins after MAX_DEPTH words, and grows down into them."""
    board = p.encode_position(game.position)
    board[p.KEY] = _key_of(rules, board)
    past = [] if game.rules.sows_store else game.seen
    keys = np.array([_key_of(rules, p.encode_position(seen)) for seen in past], np.int64)
    board[p.SEEN], board[p.PAST] = len(keys), keys.sum()
    return board, np.concatenate([board[p.KEY : p.KEY + 1].repeat(MAX_DEPTH + 1), keys])
