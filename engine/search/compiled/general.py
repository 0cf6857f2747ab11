"""The search for any rules that `parts` can encode."""

from engine.search.compiled import parts as p
from engine.search.compiled import table as tt
from engine.search.compiled.jit import Words, inline, kernel, window
from engine.search.compiled.moves import hashed, legal_pits, play
from engine.search.compiled.seeds import in_pits
from engine.search.probes import MAX_DEPTH

# `work` begins with these, and goes on with the moves being tried at each depth.
STOP, NODES, AGE, SALT = range(4)
_FIRST_MOVE = 8
# A move is the board that it leads to, and then how good it looks.
_PROMISE = p.BOARD_SIZE
_MOVE_SIZE = p.BOARD_SIZE + 1
_DEPTH_SIZE = p.MOST_PITS * _MOVE_SIZE
WORK_SIZE = _FIRST_MOVE + (MAX_DEPTH + 1) * _DEPTH_SIZE

_WORST = -999
_FIRST = 1 << 20
_EXTRA_MOVE = 4


@inline
def _lead(board: Words, side: int) -> int:
    return int(board[p.STORES + side] - board[p.STORES + 1 - side])


@inline
def _limits(rules: Words, board: Words, side: int) -> tuple[int, int]:
    left = in_pits(board, 0, p.STORES)
    if board[p.TURN] != p.OVER and board[p.ROUND] < rules[p.ROUNDS]:
        seeds = left + board[p.STORES] + board[p.STORES + 1]
        return -seeds, seeds
    return _lead(board, side) - left, _lead(board, side) + left


@kernel("int64(int64[::1], int64[::1], int64[::1], int64[::1], int64[::1], int64, int64, int64)")
def search(
    table: Words,
    rules: Words,
    work: Words,
    board: Words,
    trail: Words,
    top: int,
    depth: int,
    target: int,
) -> int:
    """Answer as a `Probe` does, with twice the value, plus 1 if it is proven."""
    side = board[p.TURN]
    # The table's values leave out the lead, so that they serve whatever the stores hold.
    lead = _lead(board, side) if board[p.ROUND] == rules[p.ROUNDS] else 0
    second = hashed(rules, board, 1) ^ work[SALT]
    bucket, key, check = tt.bucket_of(table, second), board[p.KEY], second & tt.CHECK_MASK
    # A repetition ends the round, so a proof holds only for the same past. A guess serves any.
    known = tt.look_up(table, bucket, key ^ board[p.PAST], check)
    if board[p.PAST] and not tt.answers(known, depth, target - lead):
        guess = tt.look_up(table, bucket, key, check)
        known = guess if guess and not tt.is_proven(guess) else known
    if tt.answers(known, depth, target - lead):
        return 2 * (lead + tt.value_of(known)) + tt.is_proven(known)
    nodes = work[NODES]
    work[NODES] += 1

    trail[top] = board[p.KEY]
    moves = work[_FIRST_MOVE + depth * _DEPTH_SIZE :]
    best, best_pit, proven = _WORST, 0, 1
    legal = legal_pits(window(rules, 0), window(board, 0))
    unknown = 0
    for pit in range(rules[p.WIDTH]):
        if not legal >> pit & 1:
            continue
        move = moves[pit * _MOVE_SIZE :]
        play(window(rules, 0), window(board, 0), pit, window(move, 0), window(trail, top))
        low, high = _limits(rules, move, side)
        if low >= target or high < target:
            value, sure = low if low >= target else high, 1
        elif depth == 1:
            value, sure = _lead(move, side), 0
        else:
            promise = _lead(move, side) + _EXTRA_MOVE * (move[p.TURN] == side)
            move[_PROMISE] = _FIRST if pit == tt.move_of(known) else promise
            unknown |= 1 << pit
            continue
        if value >= target:
            return 2 * value + sure
        best, proven = max(best, value), proven & sure

    while unknown:
        choice = -_FIRST
        for pit in range(rules[p.WIDTH]):
            if unknown >> pit & 1:
                choice = max(choice, moves[pit * _MOVE_SIZE + _PROMISE] * 16 + pit)
        best_pit = choice & 15
        unknown ^= 1 << best_pit
        move = moves[best_pit * _MOVE_SIZE :]
        again = move[p.TURN] == side
        goal = target if again else 1 - target
        reply = search(table, rules, work, move, trail, top - 1, depth - 1, goal)
        if work[STOP]:
            return 0
        best = max(best, reply >> 1 if again else -(reply >> 1))
        if best >= target:
            proven = reply & 1
            break
        proven &= reply

    nodes = work[NODES] - nodes
    data = tt.pack(best - lead, best >= target, best_pit, depth, proven, nodes, work[AGE])
    tt.store(table, bucket, key ^ board[p.PAST] if proven else key, check, data)
    return 2 * best + proven
