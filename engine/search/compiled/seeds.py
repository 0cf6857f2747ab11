"""The compiled twins of `engine.sowing` and `engine.captures`."""

from engine.search.compiled import parts as p
from engine.search.compiled.jit import Words, bit_length, inline, window
from engine.sowing import MAX_LAPS


@inline
def in_pits(board: Words, start: int, stop: int) -> int:
    seeds = 0
    while start < stop:
        seeds += board[start & 31]
        start += 1
    return seeds


@inline
def liftable(board: Words, pit: int) -> bool:
    return bool((board[pit] > 0) & (board[p.MARKED] >> pit & 1 == 0))


@inline
def _after(route: Words, closed: int, place: int) -> int:
    # The mask spares the check for a negative index, on every seed that is sown.
    place = route[place & 31]
    while closed >> place & 1:
        place = route[place & 31]
    return int(place)


@inline
def _pay_tolls(board: Words, width: int) -> None:
    tuzdyks = board[p.TUZDYKS]
    while tuzdyks:
        pit = bit_length(tuzdyks) - 1
        tuzdyks ^= 1 << pit
        board[p.STORES + (pit < width)] += board[pit]
        board[pit] = 0


@inline
def sow(rules: Words, board: Words, pit: int) -> int:
    """Return the place of the last seed."""
    route, closed = window(rules, p.ROUTE + board[p.TURN] * p.PLACES), board[p.CLOSED]
    family = rules[p.SOWING]
    skipped = closed | (family == p.PAST_ORIGIN) << pit
    laps = 0
    while True:
        last = pit
        left = (family == p.LEAVING_ONE) & (board[pit] > 1)
        seeds, board[pit] = board[pit] - left, left
        for _ in range(seeds):
            last = _after(route, skipped, last)
            board[last & 31] += 1
        _pay_tolls(board, rules[p.WIDTH])
        laps += 1
        if family == p.MULTIPLE_LAPS:
            pit = last
            goes_on = last < p.STORES and board[last] > 1
        elif family == p.PUSSA_KANAWA:
            pit = _after(route, closed, last)
            goes_on = laps < MAX_LAPS and liftable(board, pit)
        else:
            goes_on = False
        if not goes_on:
            return last


@inline
def _take(board: Words, pit: int) -> None:
    board[p.STORES + board[p.TURN]] += board[pit]
    board[pit] = 0


@inline
def _opposite(board: Words, width: int, last: int, always: bool) -> None:
    facing = 2 * width - 1 - last
    at_home = 0 <= last - board[p.TURN] * width < width
    if at_home and board[last] == 1 and (always or board[facing]):
        _take(board, last)
        _take(board, facing)


@inline
def _twos_and_threes(board: Words, width: int, last: int) -> None:
    row = (1 - board[p.TURN]) * width
    first = last + 1
    while row < first <= row + width and 2 <= board[first - 1] <= 3:
        first -= 1
    if first <= last and in_pits(board, first, last + 1) < in_pits(board, row, row + width):
        for pit in range(first, last + 1):
            _take(board, pit)


@inline
def _even(board: Words, width: int, last: int, claims: bool) -> None:
    row, tuzdyks = (1 - board[p.TURN]) * width, board[p.TUZDYKS]
    if not row <= last < row + width:
        return
    # A tuzdyk in the same row, or of the same letter in the other, forbids a new one.
    rivals = (1 << width) - 1 << row | 1 << last + width - 2 * row
    if claims and board[last] == 3 and last < row + width - 1 and not tuzdyks & rivals:
        board[p.TUZDYKS] |= 1 << last
        _take(board, last)
    elif board[last] & 1 == 0:
        _take(board, last)


@inline
def _beyond_gaps(rules: Words, board: Words, last: int, widest: int) -> None:
    route, closed = window(rules, p.ROUTE + board[p.TURN] * p.PLACES), board[p.CLOSED]
    gap = 0
    while gap <= widest:
        last = _after(route, closed, last)
        if not liftable(board, last):
            gap += 1
        elif gap:
            _take(board, last)
            gap = 0
        else:
            return


@inline
def capture(rules: Words, board: Words, last: int) -> None:
    kind, width = rules[p.CAPTURE], rules[p.WIDTH]
    if kind >= p.EVEN:
        _even(board, width, last, kind == p.EVEN_OR_TUZDYK)
    if kind in (p.OPPOSITE, p.OPPOSITE_ALWAYS, p.EVEN_OR_OPPOSITE):
        _opposite(board, width, last, kind == p.OPPOSITE_ALWAYS)
    elif kind == p.TWOS_AND_THREES:
        _twos_and_threes(board, width, last)
    elif kind in (p.BEYOND_THE_GAP, p.BEYOND_ANY_GAP):
        _beyond_gaps(rules, board, last, 1 if kind == p.BEYOND_THE_GAP else 2 * width)
