"""The search for Kalah's rules. A value counts only the seeds that are still to be won."""

import numpy as np

from engine.search.compiled import table as tt
from engine.search.compiled.endgame import index_of
from engine.search.compiled.jit import Bytes, Words, bit_length, inline, kernel, prefetch, window
from engine.search.compiled.network import Weights
from engine.search.compiled.ordering import outlook, promise
from engine.search.compiled.rows import filled, play, seeds_in, total
from engine.search.endgames import PITS
from engine.search.probes import MAX_DEPTH

# `work` begins with these, and goes on with the moves being tried at each depth.
STOP, NODES, AGE, ALWAYS, LIMIT = range(5)
_FIRST_MOVE = 8
_MOVER, _WAITER, _WON, _AGAIN, _PLACE, _PIT, _PROMISE = range(7)
_MOVE_SIZE = 8
_DEPTH_SIZE = PITS * _MOVE_SIZE
WORK_SIZE = _FIRST_MOVE + (MAX_DEPTH + 1) * _DEPTH_SIZE

_WORST = -255
_FIRST, _TRIED = 1 << 20, -(1 << 20)
# The network repays its time only this far from the horizon, and from the endgame table.
_FAR_MOVES, _FAR_SEEDS = 10, 5


@inline
def _bucket(table: Words, mine: int, theirs: int) -> int:
    return tt.bucket_of(table, mine * 0x2545F4914F6CDD1D + theirs * 0x5851F42D4C957F2D)


@inline
def _key(mine: int, theirs: int, always: int) -> tuple[int, int]:
    """The whole board is the key, so no two positions share one."""
    return mine | theirs << 48, theirs >> 16 | always << 32


@inline
def _most_promising(work: Words, first: int, end: int) -> int:
    choice, most = first, _TRIED
    for at in range(first, end, _MOVE_SIZE):
        looks = window(work, at)[_PROMISE]
        choice, most = at if looks > most else choice, max(most, looks)
    return choice


@kernel(f"int64(int64[::1], Array(int8, 1, 'C', True), int64[::1], int16[::1]{', int64' * 4})")
def search(
    table: Words,
    endgames: Bytes,
    work: Words,
    weights: Weights,
    mine: int,
    theirs: int,
    depth: int,
    target: int,
) -> int:
    """Answer as a `Probe` does, with twice the value, plus 1 if it is proven."""
    always, limit = work[ALWAYS], work[LIMIT]
    seeds = total(mine + theirs)
    if seeds <= limit:
        return 2 * int(endgames[index_of(mine, theirs, limit)]) + 1
    bucket = _bucket(table, mine, theirs)
    key, check = _key(mine, theirs, always)
    known = tt.look_up(table, bucket, key, check)
    if tt.answers(known, depth, target):
        return 2 * tt.value_of(known) + tt.is_proven(known)
    nodes = work[NODES]
    work[NODES] += 1

    # Make every move before looking any up, so that the reads from memory overlap.
    first = end = _FIRST_MOVE + depth * _DEPTH_SIZE
    best, best_pit, proven = _WORST, 0, 1
    playable = filled(mine)
    while playable:
        pit = bit_length(playable) >> 3 & 7
        playable ^= 1 << 8 * pit
        near, far, won, again = play(mine, theirs, pit, always)
        left = seeds - won
        if (near == 0) | (far == 0) | (won - left >= target) | (won + left < target):
            # The game is over, or the seeds left are too few to change the answer.
            value = won - left if won - left >= target else won + left
            if near == 0 or far == 0:
                value = won + total(near) - total(far)
            if value >= target:
                return 2 * value + 1
            best = max(best, value)
            continue
        mover, waiter = (near, far) if again else (far, near)
        if left <= limit:
            place = index_of(mover, waiter, limit)
            prefetch(endgames, place)
        else:
            place = _bucket(table, mover, waiter)
            prefetch(table, place)
        move = window(work, end)
        move[_MOVER], move[_WAITER], move[_WON], move[_AGAIN] = mover, waiter, won, again
        move[_PLACE], move[_PIT] = place, pit
        end += _MOVE_SIZE

    # A move whose result is already known may save searching any other.
    unknown = first
    for at in range(first, end, _MOVE_SIZE):
        move = window(work, at)
        won, sign, sure = move[_WON], 2 * move[_AGAIN] - 1, 1
        if seeds - won <= limit:
            value = won + sign * endgames[np.uint64(move[_PLACE])]
        elif depth == 1:
            value, sure = won, 0
        else:
            child_key, child_check = _key(move[_MOVER], move[_WAITER], always)
            data = tt.look_up(table, move[_PLACE], child_key, child_check)
            if not tt.answers(data, depth - 1, target - won if sign > 0 else won - target + 1):
                kept = window(work, unknown)
                for field in range(_PROMISE):
                    kept[field] = move[field]
                unknown += _MOVE_SIZE
                continue
            value, sure = won + sign * tt.value_of(data), int(tt.is_proven(data))
        if value >= target:
            return int(2 * value + sure)
        best, proven = max(best, value), proven & sure

    # The choice of a much shallower search makes for larger proofs than the usual order does.
    hint = tt.move_of(known) if 2 * tt.depth_of(known) >= depth else -1
    is_far = depth >= _FAR_MOVES and seeds >= limit + _FAR_SEEDS
    for at in range(first, unknown, _MOVE_SIZE):
        move = window(work, at)
        pit, near, far = move[_PIT], move[_WAITER], move[_MOVER]
        looks = promise(near, far, pit, seeds_in(mine, pit), move[_WON], move[_AGAIN])
        if is_far and unknown > first + _MOVE_SIZE:
            looks += outlook(window(weights, 0), far, near, move[_WON], move[_AGAIN])
        move[_PROMISE] = _FIRST if pit == hint else looks

    for _ in range(first, unknown, _MOVE_SIZE):
        move = window(work, _most_promising(work, first, unknown))
        best_pit, move[_PROMISE] = move[_PIT], _TRIED
        won, sign = move[_WON], 2 * move[_AGAIN] - 1
        mover, waiter = move[_MOVER], move[_WAITER]
        goal = target - won if sign > 0 else won - target + 1
        reply = search(table, endgames, work, weights, mover, waiter, depth - 1, goal)
        if work[STOP]:
            return 0
        best = max(best, won + sign * (reply >> 1))
        if best >= target:
            proven = reply & 1
            break
        proven &= reply

    nodes = work[NODES] - nodes
    data = tt.pack(best, best >= target, best_pit, depth, proven, nodes, work[AGE])
    tt.store(table, bucket, key, check, data)
    return 2 * best + proven
