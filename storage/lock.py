"""One bot to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.errors import StorageError


@contextmanager
def sole_owner(database: Path) -> Iterator[None]:
    """Hold SQLite's own lock on a file beside the database.

    It works on every platform, and the system drops it when the process dies, however it dies.
    """
    lock = Path(f"{database.resolve()}.lock")
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(lock, timeout=0, isolation_level=None)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"Files cannot be created beside {database} ({error}). Check MANCALA_DATABASE."
        ) from error
    with closing(connection):
        try:
            connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise StorageError(
                f"Another copy of the bot is using {database}. Stop it first, or give this one "
                "its own MANCALA_DATABASE."
            ) from error
        yield
