"""Checking and copying a database that a running bot may be using."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import schema
from storage.errors import StorageError

# Bytes 18 and 19 of a database, which are both 2 while it keeps a log.
_WITHOUT_A_LOG = b"\1\1"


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
            "with `mancala restore`, or delete the file to start afresh."
        )


def refuse_if_mixed(path: Path) -> None:
    """SQLite would lay another database's log over a backup that was copied into place.

    Not for a running bot, which would lose its locks on the file by closing it.
    """
    log = Path(f"{path.resolve()}-wal")
    if path.is_file() and log.is_file() and log.stat().st_size:
        with path.open("rb") as file:
            header = file.read(20)
        if header.endswith(_WITHOUT_A_LOG):
            raise StorageError(
                f"{path} is a backup, but {log} is left from another database and would override "
                "it. Move that file away, or put the backup in place with `mancala restore`."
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
