"""One bot to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from storage.errors import StorageError

# Long enough for `is_owned` to have let go.
PATIENCE = 0.5


@contextmanager
def sole_owner(database: Path) -> Iterator[None]:
    """Hold a lock beside the database, which the system drops however the process dies."""
    try:
        _path(database).parent.mkdir(parents=True, exist_ok=True)
        lock = _lock(database)
        lock.acquire_write(PATIENCE)
    except Timeout as error:
        raise StorageError(
            f"Another copy of the bot is using {database}. Stop it first, or give this one "
            "its own MANCALA_DATABASE."
        ) from error
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"Files cannot be created beside {database} ({error}). Check MANCALA_DATABASE."
        ) from error
    with closing(lock):
        yield


def is_owned(database: Path) -> bool:
    if not _path(database).exists():
        return False
    try:
        with closing(_lock(database)) as lock, lock.read_lock(blocking=False):
            return False
    except Timeout:
        return True
    except sqlite3.Error as error:
        raise StorageError(f"{_path(database)} cannot be read ({error}).") from error


def _path(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


def _lock(database: Path) -> ReadWriteLock:
    # Not FileLock: an older bot that still runs holds SQLite's lock, and only this kind sees it.
    return ReadWriteLock(_path(database), is_singleton=False)
