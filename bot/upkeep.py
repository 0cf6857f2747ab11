"""The bot's own daily chores: dropping what is kept only for a while, and backing up."""

import asyncio
import logging
from datetime import UTC, datetime

from bot.chat.client import Client
from bot.context import Context
from bot.games.rules import blocks
from bot.rankings.rules import ratings
from bot.schedule.dispatcher import job
from storage import agenda, erasure, missed
from storage import blocks as stored_blocks
from storage import ratings as stored_ratings
from storage.agenda import THE_BOT, Item
from storage.errors import StorageError
from storage.times import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

TIDY, BACKUP = "tidy", "backup"
MISSED_ALERTS_KEPT = 30 * DAY
# Catching up after a start comes before a backup.
AFTER_START = 5 * MINUTE


async def plan(ctx: Context) -> None:
    async with ctx.db.write() as tx:
        agenda.put(tx, TIDY, THE_BOT)
        agenda.put(tx, BACKUP, THE_BOT, tx.now + AFTER_START)


@job(TIDY)
async def tidy(client: Client, _item: Item) -> None:
    async with client.ctx.db.write() as tx:
        stored_ratings.unlist(tx, tx.now - ratings.LISTED_FOR)
        erasure.forget_aliases(tx, tx.now // DAY)
        stored_blocks.remove_lapsed(tx, tx.now - blocks.AFTER_A_DECLINE)
        missed.remove_old(tx, tx.now - MISSED_ALERTS_KEPT)
        oldest = await stored_ratings.oldest_listed(tx) or tx.now
        agenda.put(tx, TIDY, THE_BOT, min(oldest + ratings.LISTED_FOR, _midnight(tx.now)))
    # Also for a player erased while a backup kept the log from being emptied.
    await client.ctx.db.forget_old_pages()


@job(BACKUP)
async def back_up(client: Client, _item: Item) -> None:
    ctx = client.ctx
    if not ctx.backups:
        return
    today, next_at = datetime.fromtimestamp(ctx.now(), UTC).date(), _midnight(ctx.now())
    try:
        log.info("today's backup is %s", await asyncio.to_thread(ctx.backups.make, today))
    except (StorageError, OSError) as error:
        log.error("no backup was made, and the older ones are kept error=%s", error)
        next_at = ctx.now() + HOUR
    async with ctx.db.write() as tx:
        agenda.put(tx, BACKUP, THE_BOT, next_at)


def _midnight(now: int) -> int:
    return now - now % DAY + DAY
