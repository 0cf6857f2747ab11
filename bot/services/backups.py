"""Backing the database up, once a UTC day."""

import asyncio
import logging
from datetime import UTC, datetime

from bot.services.context import Context
from bot.services.upkeep import THE_BOT
from storage import agenda
from storage.agenda import Due, Task
from storage.errors import StorageError
from storage.times import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

# Catching up after a start comes first.
AFTER_START = 5 * MINUTE


async def plan(ctx: Context, wait: int = AFTER_START) -> None:
    if ctx.backups:
        async with ctx.db.write() as tx:
            await agenda.put(tx, Due(Task.BACKUP, THE_BOT, ctx.now() + wait))


async def make(ctx: Context) -> None:
    if not ctx.backups:
        return
    today = datetime.fromtimestamp(ctx.now(), UTC).date()
    try:
        path = await asyncio.to_thread(ctx.backups.make, today)
    except (StorageError, OSError) as error:
        log.error("no backup was made, and the older ones are kept error=%s", error)
        await plan(ctx, HOUR)
    else:
        log.info("today's backup is %s", path)
        await plan(ctx, DAY - ctx.now() % DAY)
