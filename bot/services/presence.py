"""Which servers the bot is in, and erasing those that are done with it."""

from collections.abc import Collection
from dataclasses import replace

from bot.services.context import Context
from bot.services.games import clocks
from storage import agenda, erasure, games, postings, servers
from storage.agenda import Due, Task
from storage.clocks import Pause
from storage.postings import Subject
from storage.servers import Absence
from storage.times import DAY
from storage.transaction import Tx

KEPT_AFTER_LEAVING = 30 * DAY
# Discord does not say when a server that has only the commands removes them.
KEPT_AFTER_LAST_USE = 365 * DAY
ERASED_AT_ONCE = 50


async def bot_removed(ctx: Context, guild_id: int) -> None:
    """Its buttons have stopped working, so its clocks stop too."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        await _save(tx, Absence(guild_id, now))
        for posting in await postings.unfinished(tx, guild_id):
            if posting.home.is_private:
                continue
            await postings.save(tx, posting, replace(posting, reach="token"))
            await agenda.put(tx, Due(Task.SHOW, posting.subject, now))
            if posting.kind == "game" and (row := await games.get(tx, posting.subject_id)):
                await clocks.pause(tx, row, Pause.REFUSED, now)


async def bot_added(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write() as tx:
        await servers.remove_absence(tx, guild_id)
        await agenda.drop(tx, Subject("server", guild_id), [Task.ERASE])
        for posting in await postings.unfinished(tx, guild_id):
            if posting.reach == "token":
                await postings.save(tx, posting, replace(posting, reach="channel"))
                await agenda.put(tx, Due(Task.SHOW, posting.subject, ctx.now()))


async def used_without_the_bot(tx: Tx, guild_id: int, now: int) -> None:
    """A server that has the commands but not the bot has not left."""
    absence = await servers.absence(tx, guild_id) or Absence(guild_id, now)
    await _save(tx, replace(absence, used_at=now))


async def reconcile(ctx: Context, present: Collection[int]) -> None:
    """Catch up on removals and returns that happened while the bot was away."""
    async with ctx.db.read_long() as tx:
        known, absent = await servers.known(tx), await servers.absent(tx)
    for guild_id in known - set(present) - absent:
        await bot_removed(ctx, guild_id)
    for guild_id in absent & set(present):
        await bot_added(ctx, guild_id)


async def erase_if_due(ctx: Context, guild_id: int) -> None:
    while True:
        async with ctx.db.write() as tx:
            absence = await servers.absence(tx, guild_id)
            if absence is None:
                return
            if _erased_at(absence) > ctx.now():
                await _save(tx, absence)
                return
            if not await erasure.erase_some_of_server(tx, guild_id, ERASED_AT_ONCE):
                break
    await ctx.db.forget_old_pages()


def _erased_at(absence: Absence) -> int:
    if absence.used_at:
        return absence.used_at + KEPT_AFTER_LAST_USE
    return absence.left_at + KEPT_AFTER_LEAVING


async def _save(tx: Tx, absence: Absence) -> None:
    await servers.save_absence(tx, absence)
    await agenda.put(tx, Due(Task.ERASE, Subject("server", absence.guild_id), _erased_at(absence)))
