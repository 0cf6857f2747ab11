"""Neither a crash, a power cut nor an upgrade is taken for a restore."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from storage import copies
from storage.database import Database
from tests.test_released_formats import NOW, V2, in_use

PATH, BESIDE = Path("mancala.db"), Path("mancala.db.written")


async def run(at):
    """Start the bot's database at that time. Returns whether it was taken for a restored copy."""
    db = Database(PATH, lambda: at)
    await db.open()
    try:
        async with db.write() as tx:
            if is_restored := await copies.is_restored(tx):
                await copies.skip_lost_ids(tx)
    finally:
        await db.close()
    return is_restored


@contextmanager
def until_the_power_fails():
    """The file beside the database keeps only what was in it when it was last synced."""
    synced = [BESIDE.read_bytes() if BESIDE.exists() else None]

    def fsync(handle):
        if BESIDE.exists() and os.path.samestat(os.fstat(handle), BESIDE.stat()):
            synced.append(BESIDE.read_bytes())

    with mock.patch.object(os, "fsync", fsync):
        yield
    BESIDE.unlink()
    if synced[-1] is not None:
        BESIDE.write_bytes(synced[-1])


async def test_a_power_cut_just_after_an_upgrade():
    in_use(V2, PATH)
    with until_the_power_fails():
        assert not await run(NOW)
    assert not await run(NOW + 60)


async def test_a_power_cut_just_after_a_restore_is_not_a_second_one():
    shutil.copy(V2 / "mancala.db", PATH)
    with until_the_power_fails():
        assert await run(NOW)
    assert not await run(NOW + 60)


async def test_a_power_cut_just_after_the_clock_was_set_back():
    await run(NOW)
    with until_the_power_fails():
        assert not await run(NOW - 3600)
    assert not await run(NOW)


async def test_upgrading_again_after_going_back_to_the_second_release():
    in_use(V2, PATH)
    await run(NOW + 3600)
    in_use(V2, PATH)
    with closing(sqlite3.connect(PATH)) as db, db:
        db.execute("REPLACE INTO meta VALUES ('alive_at', ?)", [NOW + 7200])
    assert not await run(NOW + 9000)
    # Had that release not run on it, it would be a copy from before the upgrade.
    in_use(V2, PATH)
    assert await run(NOW + 9999)
