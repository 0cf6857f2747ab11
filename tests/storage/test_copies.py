"""Neither a crash, a power cut nor an upgrade is taken for a restore."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from storage import copies, meta
from storage.database import Database
from tests.test_released_formats import NOW, V2, in_use

PATH, BESIDE = Path("mancala.db"), Path("mancala.db.written")


async def run(*times):
    """Start, and write at each of the times. Returns whether the start found a restored copy."""
    db = Database(PATH, lambda: times[0])
    await db.open()
    try:
        async with db.write() as tx:
            if is_restored := await copies.is_restored(tx):
                await copies.skip_lost_ids(tx)
        for at in times:
            db.now = lambda at=at: at
            async with db.write() as tx:
                meta.put(tx, "anything", at)
    finally:
        await db.close()
    return is_restored


async def until_the_power_fails(monkeypatch, *times):
    """The file beside the database keeps only what was in it when it was last synced."""
    synced = [BESIDE.read_bytes() if BESIDE.exists() else None]

    def fsync(handle):
        if BESIDE.exists() and os.path.samestat(os.fstat(handle), BESIDE.stat()):
            synced.append(BESIDE.read_bytes())

    monkeypatch.setattr(os, "fsync", fsync)
    is_restored = await run(*times)
    BESIDE.unlink()
    if synced[-1] is not None:
        BESIDE.write_bytes(synced[-1])
    return is_restored


async def test_a_power_cut_just_after_an_upgrade(monkeypatch):
    in_use(V2, PATH)
    assert not await until_the_power_fails(monkeypatch, NOW)
    assert not await run(NOW + 60)


async def test_a_power_cut_just_after_a_restore_is_not_a_second_one(monkeypatch):
    shutil.copy(V2 / "mancala.db", PATH)
    assert await until_the_power_fails(monkeypatch, NOW)
    assert not await run(NOW + 60)


async def test_a_power_cut_just_after_the_clock_was_set_back(monkeypatch):
    await run(NOW)
    assert not await until_the_power_fails(monkeypatch, NOW - 3600)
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
