"""Tournaments, their entrants and their byes. Their games are in `games`."""

from dataclasses import replace
from typing import Literal

from storage.models import MINUTE, EntrantStatus, GameRow, Tournament
from storage.transaction import Tx


async def add(tx: Tx, tournament: Tournament) -> Tournament:
    return replace(tournament, id=await tx.insert("tournaments", tournament))


async def get(tx: Tx, tournament_id: int) -> Tournament | None:
    return await tx.one(Tournament, "SELECT * FROM tournaments WHERE id = ?", tournament_id)


async def save(tx: Tx, old: Tournament, new: Tournament) -> Tournament:
    await tx.update("tournaments", old, new)
    return new


async def unfinished(tx: Tx, guild_id: int) -> list[Tournament]:
    sql = (
        "SELECT * FROM tournaments WHERE guild_id = ? AND state IN ('open', 'running') ORDER BY id"
    )
    return await tx.all(Tournament, sql, guild_id)


async def latest(tx: Tx, guild_id: int) -> list[Tournament]:
    sql = "SELECT * FROM tournaments WHERE guild_id = ? ORDER BY id DESC LIMIT 1"
    return await tx.all(Tournament, sql, guild_id)


async def due(tx: Tx, timer: Literal["step_at", "redraw_at"], now: int, limit: int) -> list[int]:
    sql = f"SELECT id FROM tournaments WHERE {timer} <= ? ORDER BY {timer} LIMIT ?"
    return await tx.column(sql, now, limit)


async def touch(tx: Tx, tournament_id: int, now: int) -> None:
    """A result has changed: the standings are stale, and the round may be over."""
    await tx.run(
        "UPDATE tournaments SET redraw_at = ?1, step_at = CASE state WHEN 'running' THEN ?1 END "
        "WHERE id = ?2",
        now,
        tournament_id,
    )


async def entrants(tx: Tx, tournament_id: int) -> dict[int, EntrantStatus]:
    """In the order in which they joined."""
    sql = "SELECT user_id, status FROM entrants WHERE tournament_id = ? ORDER BY rowid"
    return {row[0]: row[1] for row in await tx.run(sql, tournament_id)}


async def set_status(tx: Tx, tournament_id: int, user_id: int, status: EntrantStatus) -> None:
    await tx.run(
        "INSERT INTO entrants VALUES (?, ?, ?) "
        "ON CONFLICT (tournament_id, user_id) DO UPDATE SET status = excluded.status",
        tournament_id,
        user_id,
        status,
    )


async def games(tx: Tx, tournament_id: int) -> list[GameRow]:
    sql = "SELECT * FROM games WHERE tournament_id = ? ORDER BY id"
    return await tx.all(GameRow, sql, tournament_id)


async def byes(tx: Tx, tournament_id: int) -> dict[int, int]:
    """Who had the bye, by round."""
    sql = "SELECT round, user_id FROM byes WHERE tournament_id = ?"
    return {row[0]: row[1] for row in await tx.run(sql, tournament_id)}


async def add_bye(tx: Tx, tournament_id: int, round_number: int, user_id: int) -> None:
    await tx.run("INSERT INTO byes VALUES (?, ?, ?)", tournament_id, round_number, user_id)


async def retry_boards(tx: Tx, tournament: Tournament, now: int) -> None:
    """Boards that Discord refused, and so were put far off, get a try where the standings are."""
    await tx.run(
        "UPDATE games SET redraw_at = ?, channel_id = ? WHERE tournament_id = ? "
        "AND result IS NULL AND message_id IS NULL AND redraw_at > ?",
        now,
        tournament.channel_id,
        tournament.id,
        now + 10 * MINUTE,
    )
