"""Which servers the bot is in, and erasing those that are done with it."""

from collections.abc import Collection
from dataclasses import replace

from bot.context import Context
from bot.games.rules import clocks
from storage import erasure, games, messages, servers
from storage.servers import Absence
from storage.times import DAY

KEPT_AFTER_LEAVING = 30 * DAY
# Discord does not say when a server that has only the commands removes them.
KEPT_AFTER_LAST_USE = 365 * DAY
ERASED_AT_ONCE = 50


async def bot_removed(ctx: Context, guild_id: int) -> None:
    """Its buttons have stopped working, so its games have no board."""
    async with ctx.db.write() as tx:
        servers.save_absence(tx, Absence(guild_id, tx.now))
        for message in await messages.unfinished(tx, guild_id):
            if message.place.is_private:
                continue
            messages.save(tx, message, replace(message, access="token"))
            messages.show(tx, message.subject)
            game = await games.get(tx, message.subject_id) if message.kind == "game" else None
            if game and game.deadline:
                clocks.stop(tx, game, game.mover_left)


async def bot_added(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write() as tx:
        servers.remove_absence(tx, guild_id)
        for message in await messages.unfinished(tx, guild_id):
            if message.access == "token":
                messages.save(tx, message, replace(message, access="channel"))
                messages.show(tx, message.subject)


async def reconcile(ctx: Context, present: Collection[int]) -> None:
    """Catch up on removals and returns that no event told of, and erase servers that are due."""
    async with ctx.db.read_long() as tx:
        known, absent = await servers.known(tx), set(await servers.absences(tx))
    for guild_id in known - set(present) - absent:
        await bot_removed(ctx, guild_id)
    for guild_id in absent:
        await (bot_added if guild_id in present else _erase_if_due)(ctx, guild_id)


async def _erase_if_due(ctx: Context, guild_id: int) -> None:
    more = True
    while more:
        async with ctx.db.write() as tx:
            absence = await servers.absence(tx, guild_id)
            if absence is None or _erased_at(absence) > tx.now:
                return
            more = await erasure.erase_some_of_server(tx, guild_id, ERASED_AT_ONCE)
    await ctx.db.forget_old_pages()


def _erased_at(absence: Absence) -> int:
    if absence.used_at:
        return absence.used_at + KEPT_AFTER_LAST_USE
    return absence.left_at + KEPT_AFTER_LEAVING
