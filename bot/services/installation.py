"""What the bot remembers about its standing with Discord."""

from bot.services.context import Context
from storage import meta

_COMMANDS = "commands"


async def synced_commands(ctx: Context) -> str | None:
    async with ctx.db.read_once() as tx:
        digest: str | None = await meta.get(tx, _COMMANDS)
        return digest


async def note_synced_commands(ctx: Context, digest: str) -> None:
    async with ctx.db.write() as tx:
        await meta.put(tx, _COMMANDS, digest)


async def is_first_mention(ctx: Context, matter: str) -> bool:
    """True once, for something that the host need not be told at every start."""
    async with ctx.db.write() as tx:
        told = await meta.get(tx, f"told:{matter}")
        await meta.put(tx, f"told:{matter}", 1)
        return not told
