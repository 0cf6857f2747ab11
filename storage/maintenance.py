"""Checking and copying a database that a running bot may be using."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import schema
from storage.errors import StorageError


def backup(source: Path, target: Path) -> None:
    """`target` appears only once the copy has been read back and found sound."""

    def verify(copy: Path) -> None:
        if found := damage(copy):
            raise StorageError(
                f"{source} is damaged ({found[0]}), so no backup was written. Run `mancala doctor`."
            )

    if target.exists():
        raise StorageError(f"{target} exists already. Name a new file.")
    try:
        with existing(source) as live:
            schema.copy_whole(live, target, verify)
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"{source} cannot be copied to {target} ({cause}).") from error


def damage(path: Path) -> list[str]:
    """What is wrong with the file, its constraints, its references and its text."""
    try:
        with existing(path) as connection:
            found = [line for (line,) in connection.execute("PRAGMA integrity_check")]
            orphans = connection.execute("PRAGMA foreign_key_check").fetchall()
            found += _unreadable_tables(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return [str(error)]
    return [line for line in found if line != "ok"] + [
        f"row {row} of {table} refers to a missing row of {parent}"
        for table, row, parent, _ in orphans
    ]


def refuse_if_emptied(path: Path) -> None:
    """SQLite would take such a file for a new database, and discard the log beside it."""
    if path.is_file() and path.stat().st_size < 512:
        raise StorageError(
            f"{path} is empty or cut short, so it has lost its games. Restore the latest backup "
            "(see docs/hosting.md), or delete the file to start afresh."
        )


@contextmanager
def existing(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Check MANCALA_DATABASE.")
    refuse_if_emptied(path)
    schema.require_recent_sqlite()
    with closing(sqlite3.connect(path)) as connection:
        schema.version_of(connection, path)
        yield connection


def _unreadable_tables(connection: sqlite3.Connection) -> Iterator[str]:
    """SQLite's own check does not look inside text."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        try:
            deque(connection.execute(f'SELECT * FROM "{table}"'), maxlen=0)
        except sqlite3.OperationalError as error:
            # The rest of the message is the cell, which may be someone's name.
            yield f"table {table}: {str(error).partition(' with text')[0]}"
