"""The agenda as its dispatcher uses it, and the bot's own recurring chore."""

from collections.abc import Collection

from bot.services.context import Context
from bot.services.games import pestering
from bot.services.rankings.ratings import LISTED_FOR
from storage import agenda, erasure, guards, ratings
from storage.agenda import Due, Item, Lane, Task
from storage.postings import Subject
from storage.times import DAY

THE_BOT = Subject("bot", 0)


async def next_up(ctx: Context, busy: Collection[Lane], limit: int) -> list[Item]:
    async with ctx.db.read_once() as tx:
        return await agenda.next_up(tx, busy, limit)


async def finished(ctx: Context, item: Item, retry_in: int | None) -> None:
    async with ctx.db.write() as tx:
        if retry_in is None:
            await agenda.done(tx, item)
        else:
            await agenda.failed(tx, item, ctx.now() + retry_in)


async def tidy(ctx: Context) -> None:
    """Unlist idle players, drop what is kept only for a while, and plan the next time."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        await ratings.unlist(tx, now - LISTED_FOR)
        await erasure.forget_aliases(tx, now // DAY)
        await guards.remove_lapsed(tx, now - pestering.AFTER_A_DECLINE)
        oldest = await ratings.oldest_listed(tx) or now
        await agenda.put(
            tx, Due(Task.TIDY, THE_BOT, min(oldest + LISTED_FOR, now - now % DAY + DAY))
        )
    # Also for a player erased while a backup kept the log from being emptied.
    await ctx.db.forget_old_pages()
