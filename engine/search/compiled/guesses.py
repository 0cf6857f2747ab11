"""The transposition table of `estimate`. An entry is one word, so searches can share a table."""

from engine.search.compiled.jit import Words, inline

# An entry from its low end: value 15 bits, bounds 2, pit 4, depth 7, age 4, key 32.
_BOUNDS, _PIT, _DEPTH, _AGE, _KEY = 15, 17, 21, 28, 32
_ZERO = 1 << 14
AT_LEAST, AT_MOST = 1, 2
AGES = 16


@inline
def slot_of(key: int, slots: int) -> int:
    """The first of a pair: it keeps this search's deepest entry, and the second the latest."""
    return key & slots - 2


@inline
def look_up(table: Words, slot: int, key: int) -> int:
    """The entry of a position, or 0."""
    deep, recent = table[slot], table[slot + 1]
    return int(deep if (deep ^ key) >> _KEY == 0 else recent if (recent ^ key) >> _KEY == 0 else 0)


@inline
def store(table: Words, slot: int, key: int, depth: int, age: int, data: int) -> None:
    old = table[slot]
    keep = (old >> _AGE & 15 == age) & (old >> _DEPTH & 127 > depth) & ((old ^ key) >> _KEY != 0)
    table[slot + keep] = key >> _KEY << _KEY | age << _AGE | depth << _DEPTH | data


@inline
def pack(value: int, bounds: int, pit: int) -> int:
    return value + _ZERO | bounds << _BOUNDS | pit << _PIT


@inline
def value_of(entry: int) -> int:
    return (entry & 0x7FFF) - _ZERO


@inline
def pit_of(entry: int) -> int:
    return entry >> _PIT & 15 if entry else -1


@inline
def answers(entry: int, depth: int, target: int) -> bool:
    """Whether an entry settles a search of `depth`, at least 1, for `target`."""
    needed = AT_LEAST if value_of(entry) >= target else AT_MOST
    return (entry >> _DEPTH & 127 >= depth) & (entry >> _BOUNDS & needed != 0)
