"""Kalah's endgame tables as files: a byte for each board, and then a checksum."""

import mmap
import zlib
from dataclasses import dataclass
from math import comb
from pathlib import Path

from engine import captures, endings, restrictions, sowing
from engine.rules import Rules

PITS = 6
MOST_SEEDS = 31
# Raise this when the values or their order change, so that older files are not read.
_FORMAT = 1
_CHECKSUM_BYTES = 4


@dataclass(frozen=True, slots=True)
class Endgames:
    """The values of all boards with up to `seeds` seeds."""

    seeds: int
    values: memoryview


def covers(rules: Rules) -> bool:
    return (
        (rules.pits, rules.rounds, rules.sows_store) == (PITS, 1, True)
        and rules.sowing is sowing.single_lap
        and rules.capture in (captures.opposite, captures.opposite_always)
        and rules.ending is endings.either_row_empty
        and rules.restriction is restrictions.none
        and not rules.sweeps_across
    )


def boards(seeds: int) -> int:
    return comb(seeds + 2 * PITS, seeds)


def seeds_within(megabytes: int) -> int:
    return max((n for n in range(MOST_SEEDS + 1) if boards(n) <= megabytes * 10**6), default=0)


def path_of(cache: Path, seeds: int, always: bool) -> Path:
    return cache / f"endgames-{'always' if always else 'opposite'}-{seeds}.v{_FORMAT}"


def checksum(path: Path, values: memoryview) -> bytes:
    """The name counts too, so one table cannot pass for another."""
    return zlib.crc32(values, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)


def load(path: Path, seeds: int) -> Endgames | None:
    """None if the file is missing or damaged. Processes that map it share its memory."""
    try:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    values, tail = data[: boards(seeds)], data[boards(seeds) :]
    return Endgames(seeds, values) if tail == checksum(path, values) else None
