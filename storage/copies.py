"""Telling an older copy of the database from the one that the bot last wrote to.

The time of the last write is kept in the database, and again in a file beside it. A database that
is behind that file, or has come without it, is a copy, however it got there. So whenever the power
may fail, the file on the disk must exist, and must not be ahead.
"""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from storage import meta
from storage.transaction import Tx

WRITTEN_AT, _RESTORED = "written_at", "restored"
# 1 January 2025.
_EPOCH = 1_735_689_600


def note_write(database: Path, at: int) -> None:
    """After the commit. In place, since emptying a file can wait for the disk."""
    flags = os.O_WRONLY | os.O_CREAT
    with suppress(OSError), os.fdopen(os.open(_path(database), flags, 0o666), "wb") as file:
        file.write(b"%d" % at)


def forget_writes(database: Path) -> None:
    """Before a commit whose time may be earlier than the file's. It waits for the disk."""
    path = _path(database)
    with suppress(OSError):
        with path.open("wb") as file:
            os.fsync(file.fileno())
        # Windows refuses this, and does not need it.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def notice_backup(connection: sqlite3.Connection) -> None:
    """Only a backup has its log turned off. It may be too old to hold the time."""
    if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        connection.execute("REPLACE INTO meta VALUES (?, 1)", [_RESTORED])


async def notice(tx: Tx, database: Path) -> None:
    """Before the first write, which would leave no trace of it."""
    written_at = await meta.get(tx, WRITTEN_AT)
    if _path(database).exists():
        # A host may have gone back to an earlier release, which notes only that it is alive.
        inside = written_at or await meta.get(tx, "alive_at") or 0
        is_copy = inside < _last_write(database)
    else:
        is_copy = bool(written_at)
    if is_copy:
        meta.put(tx, _RESTORED, 1)


async def is_restored(tx: Tx) -> bool:
    """Until `skip_lost_ids` has been done."""
    return bool(await meta.get(tx, _RESTORED))


async def skip_lost_ids(tx: Tx) -> None:
    """Nobody knows which ids were given out after the copy was made. But a bot gives out far fewer
    than one a second, so every count goes on from the clock's.
    """
    counted = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    unused = tx.now - _EPOCH
    for table in await tx.column(counted):
        last = await tx.value("SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0
        if last < unused:
            tx.execute("DELETE FROM sqlite_sequence WHERE name = ?", table)
            tx.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", table, unused)
            tx.execute("INSERT INTO lost_ids VALUES (?, ?, ?)", table, last + 1, unused)
    tx.execute("UPDATE games SET least_revision = ? WHERE result IS NULL", unused)
    tx.execute("DELETE FROM meta WHERE key = ?", _RESTORED)


async def is_lost(tx: Tx, table: str, row_id: int) -> bool:
    sql = "SELECT 1 FROM lost_ids WHERE name = ? AND ? BETWEEN first_id AND last_id"
    return bool(await tx.value(sql, table, row_id))


def _last_write(database: Path) -> int:
    with suppress(OSError, ValueError):
        return int(_path(database).read_bytes())
    return 0


def _path(database: Path) -> Path:
    return Path(f"{database.resolve()}.written")
