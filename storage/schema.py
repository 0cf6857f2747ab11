"""Numbered migrations. `PRAGMA user_version` holds the number of the last one applied."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from storage.errors import StorageError

# "MANC": tells our files from another program's.
APPLICATION_ID = 0x4D414E43


def migrations() -> list[str]:
    files = (resources.files("storage") / "migrations").iterdir()
    scripts = sorted((f for f in files if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The schema version of a database, if it is one that this program may open."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    empty = not connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchone()
    if version > len(migrations()):
        raise StorageError(
            f"{path} was written by a newer version of the bot (schema {version}; this one "
            f"knows {len(migrations())}). It was left untouched. Upgrade the bot."
        )
    if not empty and application != APPLICATION_ID:
        raise StorageError(
            f"{path} is another program's database. It was left untouched. "
            "Set MANCALA_DATABASE to a file of the bot's own."
        )
    return int(version)


def migrate(path: Path) -> None:
    """Create the database, or bring it up to date. Each migration is one transaction."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = version_of(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(migrations()[version:], start=version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; "
                    f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
                )
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{path} cannot be opened as a database ({error}). Check MANCALA_DATABASE, and that "
            "its folder may be written to."
        ) from error
