"""The search over a learned evaluation. It skips what looks hopeless, so it proves nothing.

Values are the mover's final margin in 32nds of a seed. Arrays are passed as bare pointers.
"""

from engine.search.compiled import guesses, packed
from engine.search.compiled.jit import Words, bit_length, inline, kernel, prefetch, window
from engine.search.compiled.network import SEED, Weights, evaluate
from engine.search.compiled.parts import MOST_PITS
from engine.search.compiled.words import Board, on_board, surplus

MAX_PLY = 120
# As the BONUS for winning, this is more than any lead.
WON = 8192
INFINITY = 2 * WON

# `work` is a packed game, then these, then the moves being tried at each ply. MAJORITY is 1 if
# that ends the game. UNIT is the scale of the margins by which moves are skipped.
STOP, NODES, AGE, SALT, MAJORITY, BONUS, UNIT, _SLOTS = range(packed.SIZE, packed.SIZE + 8)
# The first moves to try, as `legal_pits` gives them, and the best of them so far.
ALLOWED, BEST, VALUE, _FIRST_MOVE = range(_SLOTS + 1, _SLOTS + 5)
_MOVER, _WAITER, _REST, _WON, _AGAIN, _PIT, _LOOKS, _ORDER = range(8)
_MOVE_SIZE = 8
_PLY_SIZE = MOST_PITS * _MOVE_SIZE
# The key of the first position. Those of later ones go before it, and of earlier ones after it.
TRAIL = _FIRST_MOVE + (MAX_PLY + 1) * (_PLY_SIZE + 1)

_FIRST, _TRIED = 2 * INFINITY, -2 * INFINITY
# Up to this depth, a move that looks far from the target is taken at its looks.
_TRUSTING_DEPTH = 5


@inline
def _mixed(key: int) -> int:
    key = (key ^ key >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D
    return key ^ key >> 32 & 0xFFFFFFFF


@kernel("int64(UniTuple(int64, 3))")
def key_of(board: Board) -> int:
    mine, theirs, rest = board
    return _mixed(_mixed(mine) + theirs + rest * 0x5851F42D4C957F2D)


@inline
def _table_key(work: Words, board: Board, lead: int) -> int:
    return key_of(board) ^ int(work[SALT]) ^ lead * 0x5851F42D4C957F2D


@inline
def _final(work: Words, margin: int) -> int:
    return SEED * margin + int(work[BONUS]) * (int(margin > 0) - int(margin < 0))


@inline
def _repeats(trail: Words, quiet: int) -> bool:
    found = False
    for back in range(2, quiet + 1, 2):
        found |= trail[back] == trail[0]
    return found


@inline
def _board_after(move: Words) -> Board:
    return move[_MOVER], move[_WAITER], move[_REST]


@inline
def _make(work: Words, weights: Weights, move: Words, board: Board, lead: int, pit: int) -> None:
    """Fill in `move`. Its board is all zeros if it ends the game."""
    after, won, again = packed.play(work, board, pit)
    sign, left = 2 * again - 1, on_board(after)
    if left == 0 or (work[MAJORITY] and abs(lead + won) > left):
        looks = _final(work, lead + won + sign * surplus(after))
        after = 0, 0, 0
    else:
        looks = SEED * (lead + won) + sign * evaluate(weights, after, work[packed.WIDTH], left)
    move[_MOVER], move[_WAITER], move[_REST] = after
    move[_WON], move[_AGAIN] = won, again
    move[_PIT], move[_LOOKS] = pit, looks
    work[NODES] += 1


@inline
def _take_next(moves: Words, count: int) -> Words:
    choice, most = 0, _TRIED
    for at in range(0, count * _MOVE_SIZE, _MOVE_SIZE):
        order = window(moves, at)[_ORDER]
        choice, most = at if order > most else choice, max(most, order)
    move = window(moves, choice)
    move[_ORDER] = _TRIED
    return move


@inline
def _reduced(depth: int, tried: int, worse_by: int, unit: int) -> int:
    """How deep to look at first after a move, when `tried` others looked better."""
    late = bit_length(depth) * (tried + 1) >> 3
    # It loses a ply for each unit and a half that it looks worse than the best.
    bad = min(2 * worse_by // (3 * unit), depth >> 2) if depth > 3 else 0
    return max(depth - 1 - late - bad, 1)


@kernel(
    f"int64(CPointer(int64), CPointer(int64), CPointer(int16), UniTuple(int64, 3){', int64' * 6})"
)
def _search(
    work: Words,
    table: Words,
    weights: Weights,
    board: Board,
    lead: int,
    quiet: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Principal-variation search. `quiet` counts the earlier positions that could return."""
    work[TRAIL - ply] = key_of(board)
    if _repeats(window(work, TRAIL - ply), quiet):
        return _final(work, lead + surplus(board))
    key, narrow = _table_key(work, board, lead), beta - alpha == 1
    slot = guesses.slot_of(key, work[_SLOTS])
    known = guesses.look_up(table, slot, key) if depth > 1 else 0
    if narrow and ply and guesses.answers(known, depth, beta):
        return guesses.value_of(known)
    playable, hint = packed.legal_pits(work, board), guesses.pit_of(known)
    # A forced move costs no depth.
    depth = min(depth + (playable & playable - 1 == 0), MAX_PLY - ply)
    if ply == 0:
        playable, hint = playable & work[ALLOWED], work[BEST]

    moves, count, best_looks = window(work, _FIRST_MOVE + ply * _PLY_SIZE), 0, -INFINITY
    is_last = depth == 1 and ply > 0
    while playable and not (is_last and best_looks >= beta):
        pit, move = bit_length(playable) - 1, window(moves, count * _MOVE_SIZE)
        playable ^= 1 << pit
        _make(work, weights, move, board, lead, pit)
        move[_ORDER] = _FIRST if pit == hint else move[_LOOKS]
        count, best_looks = count + 1, max(best_looks, move[_LOOKS])
        if depth > 2:
            ahead = (2 * move[_AGAIN] - 1) * (lead + move[_WON])
            after = _table_key(work, _board_after(move), ahead)
            prefetch(table, guesses.slot_of(after, work[_SLOTS]))
    if is_last:
        return best_looks

    best, best_pit, floor = -INFINITY, hint & 15, alpha
    doubt = work[UNIT] * (depth + 1) // 2 if narrow and depth <= _TRUSTING_DEPTH else 2 * INFINITY
    for tried in range(count):
        move = _take_next(moves, count)
        value, won, sign = move[_LOOKS], move[_WON], 2 * move[_AGAIN] - 1
        # A later move must first beat the best so far, in a search that is less deep.
        deep = _reduced(depth, tried, best_looks - value, work[UNIT]) if tried else depth - 1
        high = alpha + 1 if tried else beta
        unsure = (
            move[_MOVER] | move[_REST] != 0 and depth > 1 and alpha - doubt < value < beta + doubt
        )
        while unsure:
            value = sign * _search(
                work,
                table,
                weights,
                _board_after(move),
                sign * (lead + won),
                0 if won or work[packed.SOWS_STORE] else quiet + 1,
                ply + 1,
                deep,
                alpha if sign > 0 else -high,
                high if sign > 0 else -alpha,
            )
            if work[STOP]:
                return 0
            if value > alpha and deep < depth - 1:
                deep = depth - 1
            else:
                unsure, high = alpha < value < beta and high < beta, beta
        best = max(best, value)
        if value > alpha:
            alpha, best_pit = value, move[_PIT]
            if ply == 0:
                work[BEST], work[VALUE] = best_pit, value
            if value >= beta:
                break

    # The first position may have had only some of its moves tried.
    if ply:
        bounds = guesses.AT_LEAST * (best > floor) | guesses.AT_MOST * (best < beta)
        guesses.store(table, slot, key, depth, work[AGE], guesses.pack(best, bounds, best_pit))
    return best


@kernel(f"int64(int64[::1], int64[::1], int16[::1], UniTuple(int64, 3){', int64' * 5})")
def search(
    work: Words,
    table: Words,
    weights: Weights,
    board: Board,
    lead: int,
    quiet: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The value of the best ALLOWED move if it lies between `alpha` and `beta`, or else a bound."""
    work[_SLOTS] = len(table)
    pointers = window(work, 0), window(table, 0), window(weights, 0)
    return _search(*pointers, board, lead, quiet, 0, depth, alpha, beta)
