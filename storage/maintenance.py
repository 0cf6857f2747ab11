"""Checking and copying a database that a running bot may be using."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import schema
from storage.errors import StorageError


def backup(source: Path, target: Path) -> None:
    if target.exists():
        raise StorageError(f"{target} exists already. Name a new file.")
    try:
        with _existing(source) as live:
            schema.copy_whole(live, target)
    except sqlite3.Error as error:
        raise StorageError(f"{source} cannot be copied to {target} ({error}).") from error


def damage(path: Path) -> list[str]:
    """What SQLite finds wrong with the file, its constraints and its references."""
    try:
        with _existing(path) as connection:
            found = [line for (line,) in connection.execute("PRAGMA integrity_check")]
            orphans = connection.execute("PRAGMA foreign_key_check").fetchall()
    except sqlite3.Error as error:
        return [str(error)]
    return [line for line in found if line != "ok"] + [
        f"row {row} of {table} refers to a missing row of {parent}"
        for table, row, parent, _ in orphans
    ]


@contextmanager
def _existing(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Check MANCALA_DATABASE.")
    with closing(sqlite3.connect(path)) as connection:
        schema.version_of(connection, path)
        yield connection
