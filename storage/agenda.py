"""What is due, and when. Every query here reads a small partial index."""

from typing import Literal, NamedTuple

from storage.models import GameRow
from storage.transaction import Tx

Timer = Literal["deadline", "alert_at", "warn_at", "redraw_at", "think_at"]


def _earliest(*timers: str) -> str:
    firsts = (
        f"SELECT min({column}) AS at FROM {table} WHERE {column} IS NOT NULL"
        for table, column in (timer.split(".") for timer in timers)
    )
    return f"SELECT min(at) FROM ({' UNION ALL '.join(firsts)})"


_NEXT_RULING = _earliest("games.deadline")
_NEXT_THOUGHT = _earliest("games.think_at", "tournaments.step_at")
_NEXT_MESSAGE = _earliest(
    "games.alert_at",
    "games.warn_at",
    "games.redraw_at",
    "challenges.expires_at",
    "tournaments.redraw_at",
)


class Upcoming(NamedTuple):
    """When each kind of work is next due, if ever."""

    # Time running out.
    ruling: int | None
    # A message or an edit that Discord is owed.
    message: int | None
    # Work for a search worker: the computer's turn, or a round's pairings.
    thought: int | None


async def upcoming(tx: Tx) -> Upcoming:
    (row,) = await tx.run(f"SELECT ({_NEXT_RULING}), ({_NEXT_MESSAGE}), ({_NEXT_THOUGHT})")
    return Upcoming(*row)


async def postpone(tx: Tx, timer: Timer, game_id: int, until: int) -> None:
    sql = f"UPDATE games SET {timer} = ? WHERE id = ? AND {timer} IS NOT NULL"
    await tx.run(sql, until, game_id)


async def bring_forward(tx: Tx, now: int) -> None:
    """Make due at once whatever was in hand."""
    for table, timer, condition in (
        ("games", "think_at", "1"),
        ("games", "redraw_at", "message_id IS NOT NULL OR tournament_id IS NULL"),
        ("tournaments", "redraw_at", "1"),
        ("tournaments", "step_at", "state = 'running'"),
    ):
        await tx.run(f"UPDATE {table} SET {timer} = ?1 WHERE {timer} > ?1 AND ({condition})", now)
    await tx.run("UPDATE tournaments SET redraw_at = ? WHERE state = 'running'", now)


async def due(tx: Tx, timer: Timer, now: int, limit: int = -1) -> list[GameRow]:
    sql = f"SELECT * FROM games WHERE {timer} <= ? ORDER BY {timer} LIMIT ?"
    return await tx.all(GameRow, sql, now, limit)


async def extend_deadlines(tx: Tx, seconds: int, now: int) -> list[int]:
    """Give every running clock time back, up to a full clock. Returns the games, urgent first."""
    await tx.run(
        "UPDATE games SET deadline = min(deadline + ?1, ?2 + clock), "
        "warn_at = warn_at + min(?1, ?2 + clock - deadline) WHERE deadline IS NOT NULL",
        seconds,
        now,
    )
    return await tx.column("SELECT id FROM games WHERE deadline IS NOT NULL ORDER BY deadline")


async def schedule_redraws(tx: Tx, times: list[tuple[int, int]]) -> None:
    """`times` holds (when, game id)."""
    await tx.run_many("UPDATE games SET redraw_at = ? WHERE id = ?", times)


async def redraw_games_of(tx: Tx, user_id: int, now: int) -> None:
    await tx.run(
        "UPDATE games SET redraw_at = ?2 "
        "WHERE (south_id = ?1 OR north_id = ?1) AND finished_at IS NULL",
        user_id,
        now,
    )
