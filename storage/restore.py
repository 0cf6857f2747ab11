"""Putting a backup in the database's place. Killed at any point, it leaves one of the two whole."""

import glob
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from storage import copies, erased, maintenance, private, schema
from storage.errors import StorageError

# The files that SQLite reads as part of a database.
_PARTS = ("-wal", "-journal", "")


@dataclass(frozen=True, slots=True)
class Contents:
    """What can be read from a database of any schema."""

    written_at: int
    # Each game's moves and result, by its id.
    games: dict[int, tuple[str, str | None]]


def contents(path: Path) -> Contents:
    try:
        with maintenance.existing(path) as db:
            sql = """SELECT max(at) FROM (
                SELECT value AS at FROM meta WHERE key IN (?, 'alive_at')
                UNION ALL SELECT max(started_at, south_acted_at, north_acted_at) FROM games
            )"""
            (at,) = db.execute(sql, [copies.WRITTEN_AT]).fetchone()
            rows = db.execute("SELECT id, moves, result FROM games")
            return Contents(at or 0, {game_id: (moves, result) for game_id, moves, result in rows})
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be read ({error}).") from error


@contextmanager
def staged(backup: Path, database: Path) -> Iterator[Path]:
    """Make a sound copy of the backup, on the database's disk."""
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}. Name one of your backups.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{backup} is the database itself. Name one of its backups.")
    draft = database.with_name(f".{database.name}.restoring")
    for abandoned in database.parent.glob(f"*{glob.escape(draft.name)}*"):
        abandoned.unlink()
    try:
        _check(backup)
        try:
            with maintenance.existing(backup) as source:
                schema.copy_whole(source, draft, _check)
        except sqlite3.Error as error:
            raise StorageError(f"{backup} cannot be copied to {draft} ({error}).") from error
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def bring_erasures(backup: Path, database: Path) -> None:
    """Add the record of erasures that lies beside a backup to the database's own.

    The backup may be in a folder that the bot is not set to look in, as on a new machine.
    """
    own = erased.file_of(database)
    try:
        for path in backup.parent.glob(f"*{erased.SUFFIX}"):
            if path.name == own.name or backup.name.startswith(f"{path.stem}."):
                erased.add(own, erased.read(path))
    except OSError as error:
        raise StorageError(
            f"The record of erased players cannot be copied ({error}), so nothing was restored. "
            "Make that file readable and the database's folder writable, and try again."
        ) from error
    _give_to_the_bot(own)


def put_in_place(draft: Path, database: Path) -> Path | None:
    """Make the draft the database, and return where the one that it replaced is kept."""
    kept = _keep(database, draft.with_name(f"{draft.name}.old"))
    # With the log folded in, the old database is whole without it.
    with suppress(StorageError, sqlite3.Error):
        maintenance.refuse_if_mixed(database)
        with maintenance.existing(database) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for ending in ("-wal", "-shm", "-journal"):
        Path(f"{database}{ending}").unlink(missing_ok=True)
    _give_to_the_bot(draft, Path(f"{database}.lock"))
    draft.replace(database)
    return kept


def _check(backup: Path) -> None:
    try:
        maintenance.refuse_if_mixed(backup)
        fault = next(iter(maintenance.damage(backup)), None)
        if not fault:
            contents(backup)
    except StorageError as error:
        # Its later sentences are advice about the live database.
        fault = str(error).partition(". ")[0].rstrip(".")
    if fault:
        raise StorageError(
            f"{backup} cannot be restored: {fault}. Nothing was changed. Try another backup."
        )


def _keep(database: Path, partial: Path) -> Path | None:
    """Copy the database byte for byte, since it may be too damaged for SQLite to copy."""
    parts = [ending for ending in _PARTS if Path(f"{database}{ending}").exists()]
    if not parts:
        return None
    names = (f"{database}.replaced-{datetime.now(UTC):%Y-%m-%d}-{n}" for n in count(1))
    kept = next(name for name in names if not any(Path(name + e).exists() for e in _PARTS))
    try:
        for ending in parts:
            private.create(partial)
            with Path(f"{database}{ending}").open("rb") as old, partial.open("wb") as copy:
                shutil.copyfileobj(old, copy)
                copy.flush()
                os.fsync(copy.fileno())
            partial.replace(kept + ending)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise StorageError(
            f"No copy of {database} could be kept ({error.strerror}), so it was not replaced. Make "
            "room on its disk, or move it away yourself, with any -wal file."
        ) from error
    return Path(kept + parts[-1])


def _give_to_the_bot(*paths: Path) -> None:
    """Give files to their folder's owner, since after `sudo` the bot could not open them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        for path in paths:
            owner = path.parent.stat()
            with suppress(OSError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
