"""Each server's settings."""

from storage.models import Server
from storage.transaction import Tx


async def get(tx: Tx, guild_id: int) -> Server:
    stored = await tx.one(Server, "SELECT * FROM servers WHERE guild_id = ?", guild_id)
    return stored or Server(guild_id)


async def save(tx: Tx, server: Server) -> None:
    await tx.upsert("servers", server, "guild_id")


async def known(tx: Tx) -> set[int]:
    """Servers that anything is stored for."""
    sql = "SELECT guild_id FROM servers UNION SELECT guild_id FROM members WHERE guild_id != 0"
    return set(await tx.column(sql))


async def departures(tx: Tx) -> dict[int, int]:
    """When the bot was removed from each server that it is no longer in."""
    return {row[0]: row[1] for row in await tx.run("SELECT guild_id, left_at FROM departures")}


async def note_departure(tx: Tx, guild_id: int, now: int) -> None:
    """Nobody can move there, so clocks stop, and nothing can be sent."""
    await tx.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild_id, now)
    await tx.run(
        "UPDATE games SET deadline = NULL, alert_at = NULL, warn_at = NULL, redraw_at = NULL "
        "WHERE deadline IS NOT NULL AND guild_id = ?",
        guild_id,
    )


async def note_return(tx: Tx, guild_id: int, now: int) -> None:
    """Each clock starts afresh once its board has been shown."""
    if await tx.value("SELECT 1 FROM departures WHERE guild_id = ?", guild_id):
        await tx.run("DELETE FROM departures WHERE guild_id = ?", guild_id)
        sql = "UPDATE games SET redraw_at = ? WHERE guild_id = ? AND result IS NULL"
        await tx.run(sql, now, guild_id)
