"""The transposition table: what is known about positions that were searched before.

An entry is two words: 64 bits of key, then 33 more bits of key above 31 bits of data. A bucket is
four entries, and fills one cache line.
"""

import numpy as np

from engine.search.compiled.jit import Words, bit_length, inline, window

BUCKET = 8
CHECK_MASK = (1 << 33) - 1
_DATA_BITS = 31

# The data from its low end: value 9 bits, move 4, depth 9, effort 5, age 4. A lower bound has its
# move plus 1, and an upper bound has 0.
_MOVE, _DEPTH, _EFFORT, _AGE = 9, 13, 22, 27
_ZERO = 256
AGES = 16
# The depth of an entry that holds however deep one looks.
_PROVEN = 511
# Guesses that answer for each other would keep a deep search from ever reaching a proof.
_DEEPEST_GUESS = 64


def new_table(megabytes: int) -> Words:
    """`megabytes` is a power of two. The system hands over the memory as it is first used."""
    words = megabytes << 17
    memory = np.zeros(words + BUCKET, np.int64)
    start = -memory.ctypes.data // 8 % BUCKET
    return memory[start : start + words]


@inline
def bucket_of(table: Words, scrambled: int) -> int:
    return (scrambled >> 33) & (len(table) - BUCKET)


@inline
def look_up(table: Words, bucket: int, key: int, check: int) -> int:
    """The data of a position, or 0."""
    entries, found = window(table, bucket), 0
    for at in range(0, BUCKET, 2):
        data = entries[at + 1] ^ (check << _DATA_BITS)
        found |= data if (entries[at] ^ key) | (data >> _DATA_BITS) == 0 else 0
    return found


@inline
def store(table: Words, bucket: int, key: int, check: int, data: int) -> None:
    """Replace the position's entry, or else the cheapest one, those of earlier searches first."""
    entries = window(table, bucket)
    # The slot rides in the low bits of the worth, so that `min` picks it without a branch.
    least = 1 << _DATA_BITS
    for at in range(0, BUCKET, 2):
        old = entries[at + 1]
        searches_ago = ((data >> _AGE) - (old >> _AGE)) % AGES
        worth = ((old >> _EFFORT & 31) + 4 * (AGES - searches_ago)) * (old != 0)
        same = (entries[at] == key) & (old >> _DATA_BITS & CHECK_MASK == check)
        least = min(least, (worth + 1) * (1 - same) * BUCKET + at)
    entries[least % BUCKET] = key
    entries[least % BUCKET + 1] = check << _DATA_BITS | data


@inline
def pack(value: int, lower: bool, move: int, depth: int, proven: int, nodes: int, age: int) -> int:
    depth = _PROVEN if proven else min(depth, _DEEPEST_GUESS)
    data = value + _ZERO | lower * (move + 1) << _MOVE | depth << _DEPTH
    return data | min(bit_length(nodes), 31) << _EFFORT | age << _AGE


@inline
def value_of(data: int) -> int:
    return (data & 511) - _ZERO


@inline
def is_lower(data: int) -> bool:
    return data >> _MOVE & 15 != 0


@inline
def move_of(data: int) -> int:
    """The move that reached the value, or -1."""
    return (data >> _MOVE & 15) - 1


@inline
def depth_of(data: int) -> int:
    return data >> _DEPTH & 511


@inline
def is_proven(data: int) -> bool:
    return depth_of(data) == _PROVEN


@inline
def answers(data: int, depth: int, target: int) -> bool:
    """Whether an entry settles a search of `depth`, at least 1, for `target`."""
    return (depth_of(data) >= depth) & (is_lower(data) == (value_of(data) >= target))
