"""Keeping the record of erasures in its files, outside the database that a restore replaces."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from bot.context import Context
from storage import agenda, copies, erased
from storage.agenda import THE_BOT
from storage.erased import Record
from storage.errors import StorageError
from storage.times import MINUTE

log = logging.getLogger(__name__)

CATCH_UP = "catch_up_erasures"
RETRY_AFTER = 10 * MINUTE


async def load(ctx: Context) -> Record:
    """Read every file that can be read. A restored database may not go on without any."""
    record: Record = {}
    faults = []
    for path in _files(ctx):
        try:
            record |= erased.later(await asyncio.to_thread(erased.read, path), record)
        except OSError as error:
            faults.append(f"{path} cannot be read ({error.strerror})")
    if faults and not record:
        async with ctx.db.read() as tx:
            if await copies.is_restored(tx):
                raise StorageError(
                    f"{faults[0]}. It says who has erased their data since this database was "
                    "backed up. Let the bot read it, and start again."
                )
    return record


async def save(ctx: Context) -> bool:
    """Bring the files up to date, and say whether at least one is. The rest are tried later."""
    async with ctx.db.read_long() as tx:
        record = await erased.applied(tx)
    is_saved = False
    for path in _files(ctx):
        try:
            await asyncio.to_thread(erased.add, path, record)
            is_saved = True
        except OSError as error:
            log.warning("erasures are not yet recorded in %s error=%s", path, error)
            async with ctx.db.write() as tx:
                agenda.put(tx, CATCH_UP, THE_BOT, tx.now + RETRY_AFTER)
    return is_saved


def _files(ctx: Context) -> list[Path]:
    files, backups = [erased.file_of(ctx.db.path)], ctx.backups
    # A folder that is no longer backed up to may still hold old backups.
    with suppress(OSError):
        if backups and (backups.days or backups.folder.is_dir()):
            files.append(erased.file_of(ctx.db.path, backups.folder))
    return files
