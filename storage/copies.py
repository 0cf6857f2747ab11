"""Telling an older copy of the database from the one that the bot last wrote to.

The time of the last write is kept in the database, and again in a file beside it. A database that
is behind that file, or has come without it, is a copy, however it got there.
"""

from contextlib import suppress
from pathlib import Path

from storage import meta
from storage.transaction import Tx

WRITTEN_AT, _RESTORED = "written_at", "restored"
_A_BACKUP = "backup"
# 1 January 2025.
_EPOCH = 1_735_689_600


def note_write(database: Path, at: int) -> None:
    """After the commit, so that a crash can only leave this file behind, and never ahead."""
    with suppress(OSError):
        _path(database).write_text(str(at), encoding="ascii")


def note_backup(database: Path) -> None:
    """For a database that is known to be a copy, which may be too old to hold the time."""
    _path(database).write_text(_A_BACKUP, encoding="ascii")


async def notice(tx: Tx, database: Path) -> None:
    """In the first write, which would leave no other trace of it."""
    inside = await meta.get(tx, WRITTEN_AT) or 0
    try:
        beside = _path(database).read_text(encoding="latin-1")
    except OSError:
        is_copy = bool(inside)
    else:
        is_copy = beside == _A_BACKUP or (beside.isdecimal() and inside < int(beside))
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


def _path(database: Path) -> Path:
    return Path(f"{database.resolve()}.written")
