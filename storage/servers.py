"""Each server's settings."""

from storage.models import Server
from storage.transaction import Tx


async def get(tx: Tx, guild_id: int) -> Server:
    stored = await tx.one(Server, "SELECT * FROM servers WHERE guild_id = ?", guild_id)
    return stored or Server(guild_id)


async def save(tx: Tx, server: Server) -> None:
    await tx.upsert("servers", server, "guild_id")
