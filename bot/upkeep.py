"""The bot's own daily chores: dropping what is kept only for a while, and backing up."""

import asyncio
import logging
from datetime import UTC, datetime

from bot.chat.client import Client
from bot.context import Context
from bot.games.rules import blocks
from bot.players.rules import record
from bot.rankings.rules import ratings
from bot.schedule.dispatcher import job
from storage import agenda, leftovers, missed, set_positions, used
from storage import blocks as stored_blocks
from storage import ratings as stored_ratings
from storage.agenda import THE_BOT, Item
from storage.backups import Backups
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
        used.forget_lapsed(tx)
        set_positions.remove_closed(tx)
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
    next_at = _midnight(ctx.now())
    try:
        await _renew_copies(ctx, ctx.backups)
    except (StorageError, OSError) as error:
        log.error("no backup was made, or no old copy deleted error=%s", error)
        next_at = ctx.now() + HOUR
    # The folder may be a new one, without the record of erasures.
    await record.save(ctx)
    async with ctx.db.write() as tx:
        agenda.put(tx, BACKUP, THE_BOT, next_at)


async def _renew_copies(ctx: Context, backups: Backups) -> None:
    """Make today's backup, and only then delete the copies that have expired."""
    paths = await asyncio.to_thread(leftovers.existing, backups)
    async with ctx.db.write() as tx:
        expired = await leftovers.expired(tx, paths, backups.days)
    good_copy = backups.database
    if backups.days:
        today = datetime.fromtimestamp(ctx.now(), UTC).date()
        good_copy = await asyncio.to_thread(backups.make, today)
        log.info("today's backup is %s", good_copy)
    await asyncio.to_thread(leftovers.delete, expired, good_copy)


def _midnight(now: int) -> int:
    return now - now % DAY + DAY
