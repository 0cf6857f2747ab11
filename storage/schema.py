"""Numbered migrations. `PRAGMA user_version` holds the number of the last one applied."""

import glob
import logging
import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from importlib import resources
from pathlib import Path

from storage import copies, private
from storage.errors import StorageError

log = logging.getLogger(__name__)

# "MANC": tells our files from another program's.
APPLICATION_ID = 0x4D414E43
# For FILTER on an aggregate.
OLDEST_SQLITE = (3, 30)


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


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer. Use a Python that brings its own, "
            "such as conda's, or run the bot in Docker."
        )


def copy_whole(
    live: sqlite3.Connection, target: Path, verify: Callable[[Path], None] = lambda _: None
) -> None:
    """Copy one consistent snapshot, which only its owner can read. It appears when it is whole."""
    handle, name = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
    os.close(handle)
    partial = Path(name)
    try:
        private.restrict(partial)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            live.backup(copy)
            # One self-contained file. The bot turns WAL on again when it opens the copy.
            copy.execute("PRAGMA journal_mode = DELETE")
        verify(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def migrate(path: Path) -> None:
    """Create the database, or bring it up to date. It is copied first, and then changed whole or
    not at all.
    """
    require_recent_sqlite()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        private.create(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = version_of(connection, path)
            scripts = migrations()[version:]
            if scripts and version:
                copy = path.with_name(f"{path.name}.schema-{version}.bak")
                for abandoned in path.parent.glob(f".{glob.escape(copy.name)}.*.partial"):
                    abandoned.unlink()
                copy_whole(connection, copy)
                # Releases 1 to 3 left it open to the machine's other users.
                private.restrict(path)
                log.info("migrating the database, which was first copied to %s", copy)
            if version:
                copies.notice_backup(connection)
            connection.executescript("PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL")
            if scripts:
                # Freed pages are wiped, or rows that are erased later would live on in them.
                connection.executescript(
                    f"PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {';'.join(scripts)}; "
                    f"PRAGMA user_version = {version + len(scripts)}; "
                    f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
                )
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{path} cannot be opened as a database ({error}). Check MANCALA_DATABASE, and that "
            "its folder may be written to and has room for a copy."
        ) from error
