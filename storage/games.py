"""Games, running and finished."""

from dataclasses import replace

from storage.models import GameRow, Tally
from storage.transaction import Tx

# Each seat has its own index, so a player's games are the union of two short range scans.
_OF_PLAYER = """
    SELECT * FROM games WHERE south_id = ?1 AND guild_id = ?2 AND {0} UNION ALL
    SELECT * FROM games WHERE north_id = ?1 AND guild_id = ?2 AND {0}
"""


async def add(tx: Tx, row: GameRow) -> GameRow:
    return replace(row, id=await tx.insert("games", row))


async def get(tx: Tx, game_id: int) -> GameRow | None:
    return await tx.one(GameRow, "SELECT * FROM games WHERE id = ?", game_id)


async def save(tx: Tx, old: GameRow, new: GameRow) -> GameRow:
    await tx.update("games", old, new)
    return new


async def running(tx: Tx, guild_id: int, user_id: int) -> list[GameRow]:
    rows = await tx.all(GameRow, _OF_PLAYER.format("finished_at IS NULL"), user_id, guild_id)
    return sorted(rows, key=lambda row: row.id)


async def finished(
    tx: Tx, guild_id: int, user_id: int, limit: int, offset: int = 0
) -> list[GameRow]:
    """A player's finished games, the latest first."""
    sql = _OF_PLAYER.format("finished_at IS NOT NULL")
    sql += "ORDER BY finished_at DESC, id DESC LIMIT ?3 OFFSET ?4"
    return await tx.all(GameRow, sql, user_id, guild_id, limit, offset)


async def after(tx: Tx, game_id: int, limit: int) -> list[GameRow]:
    """The next games by id, for walking through all of them."""
    sql = "SELECT * FROM games WHERE id > ? ORDER BY id LIMIT ?"
    return await tx.all(GameRow, sql, game_id, limit)


async def standing_at(tx: Tx, fingerprint: str) -> list[GameRow]:
    return await tx.all(GameRow, "SELECT * FROM games WHERE fingerprint = ?", fingerprint)


async def count_finished(tx: Tx, guild_id: int, user_id: int) -> int:
    sql = f"SELECT count(*) FROM ({_OF_PLAYER.format('finished_at IS NOT NULL')})"
    return int(await tx.value(sql, user_id, guild_id))


async def count_rated_between(tx: Tx, guild_id: int, one: int, other: int, since: int) -> int:
    """Erased opponents count as `other`, or being erased would be a way round the daily limit."""
    met = "(?4 IN (south_id, north_id) OR min(south_id, north_id) < 0)"
    together = f"rated AND started_at >= ?3 AND {met}"
    sql = f"SELECT count(*) FROM ({_OF_PLAYER.format(together)})"
    return int(await tx.value(sql, one, guild_id, since, other))


async def tallies(tx: Tx, guild_id: int, user_id: int, rival_id: int) -> list[Tally]:
    """A player's results against people, by rules, with those against the rival apart."""
    counted = "result != 'aborted' AND level IS NULL AND NOT voided"
    return await tx.all(
        Tally,
        f"""SELECT rules, ?3 IN (south_id, north_id) AS with_rival,
            sum(result = CASE south_id WHEN ?1 THEN 'south' ELSE 'north' END) AS wins,
            sum(result = 'draw') AS draws,
            sum(result = CASE south_id WHEN ?1 THEN 'north' ELSE 'south' END) AS losses
        FROM ({_OF_PLAYER.format(counted)}) GROUP BY 1, 2""",
        user_id,
        guild_id,
        rival_id,
    )
