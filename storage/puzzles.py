"""How each player did on each day's puzzle."""

from dataclasses import dataclass

from storage.bars import NOT_BARRED
from storage.times import DAY, HOUR
from storage.transaction import Tx

# A puzzle still counts for this long after its day, for whoever opened it before midnight.
LATE = HOUR


@dataclass(frozen=True, slots=True)
class PuzzleResult:
    user_id: int
    day: int
    guild_id: int
    misses: int
    solved_at: int | None = None
    streak: int = 0


def open_days(now: int) -> list[int]:
    """The days whose puzzles count now."""
    return sorted({now // DAY, (now - LATE) // DAY})


async def of_player(tx: Tx, user_id: int, day: int) -> list[PuzzleResult]:
    """One row for each place in which they tried it."""
    sql = "SELECT * FROM puzzle_results WHERE user_id = ? AND day = ?"
    return await tx.all(PuzzleResult, sql, user_id, day)


def save(tx: Tx, result: PuzzleResult) -> None:
    tx.upsert("puzzle_results", result, "user_id, day, guild_id")


async def solvers(tx: Tx, guild_id: int, day: int) -> list[PuzzleResult]:
    return await tx.all(
        PuzzleResult,
        "SELECT * FROM puzzle_results WHERE guild_id = ?1 AND day = ?2 AND solved_at IS NOT NULL "
        f"AND {NOT_BARRED} ORDER BY misses, streak DESC, solved_at",
        guild_id,
        day,
    )
