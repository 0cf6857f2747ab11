"""Players' and servers' data: handing it over, and erasing it."""

from collections.abc import Collection
from typing import Any

from bot.services import ratings, turns
from bot.services.context import Context
from storage import erasure, meta, servers
from storage import ratings as stored_ratings
from storage.models import DAY, GameRow

SERVER_KEPT_FOR = 30 * DAY
_LAST_ALIAS = "last_alias"


async def export(ctx: Context, user_id: int) -> dict[str, list[dict[str, Any]]]:
    async with ctx.db.read() as tx:
        return await erasure.everything_about(tx, user_id)


async def erase(ctx: Context, user_id: int) -> list[GameRow]:
    """In every server. Running games are resigned, and results stay, under no name.

    Games against the computer are deleted. Returns those that still have a live board.
    """
    async with ctx.db.write() as tx:
        now = ctx.now()
        running = await erasure.running_anywhere(tx, user_id)
        for row in running:
            result = turns.win_for(row.side_of(user_id).other)
            await turns.rule(tx, row, result, turns.Reason.RESIGNED, now)
        alias = (await meta.get(tx, _LAST_ALIAS) or 0) - 1
        await meta.put(tx, _LAST_ALIAS, alias)
        await erasure.erase_player(tx, user_id, alias, now)
    await ctx.db.forget_old_pages()
    return [row for row in running if row.level]


async def bot_removed(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write() as tx:
        await servers.note_departure(tx, guild_id, ctx.now())


async def bot_added(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write() as tx:
        await servers.note_return(tx, guild_id, ctx.now())


async def reconcile(ctx: Context, present: Collection[int]) -> None:
    """Catch up on removals and returns that happened while the bot was away."""
    async with ctx.db.write() as tx:
        departed = await servers.departures(tx)
        for guild_id in await servers.known(tx) - set(present) - set(departed):
            await servers.note_departure(tx, guild_id, ctx.now())
        for guild_id in departed.keys() & present:
            await servers.note_return(tx, guild_id, ctx.now())


async def tidy(ctx: Context) -> int | None:
    """Erase departed servers and unlist idle players. Returns when there is next any to do."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        due = {g: at + SERVER_KEPT_FOR for g, at in (await servers.departures(tx)).items()}
        for guild_id in [guild_id for guild_id, at in due.items() if at <= now]:
            await erasure.erase_server(tx, guild_id)
        await stored_ratings.unlist(tx, now - ratings.LISTED_FOR)
        oldest = await stored_ratings.oldest_listed(tx)
    # Also for a player erased while a backup kept the log from being emptied.
    await ctx.db.forget_old_pages()
    upcoming = [*due.values(), *([oldest + ratings.LISTED_FOR] if oldest else [])]
    return min((at for at in upcoming if at > now), default=None)
