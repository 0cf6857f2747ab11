"""The copies of the database that the bot made unasked, and when each is due to be deleted."""

import re
from pathlib import Path

from storage import maintenance
from storage.backups import Backups
from storage.errors import StorageError
from storage.times import DAY
from storage.transaction import Tx

KEPT_DAYS = 30
# From an upgrade or a restore, with SQLite's side files, and from one of those that was killed.
_NAMES = (
    r"{0}\.(schema-\d+\.bak|replaced-\d\d\d\d-\d\d-\d\d-\d+)(-wal|-shm|-journal)?"
    r"|\.{0}\.schema-\d+\.bak\..+\.partial|\.\.?{0}\.restoring.*"
)


def existing(backups: Backups) -> list[Path]:
    """List the daily backups, and the copies beside the database."""
    beside = {
        path
        for database in (backups.database, backups.database.resolve())
        for path in database.parent.resolve().iterdir()
        if re.fullmatch(_NAMES.format(re.escape(database.name)), path.name)
    }
    return [*backups.existing().values(), *sorted(beside)]


async def expired(tx: Tx, paths: list[Path], backup_days: int) -> list[Path]:
    """Return the copies whose time is up. It runs from when the bot first saw each of them."""
    known = {row[0]: row[1] for row in await tx.fetch("SELECT name, seen_at FROM leftovers")}
    seen_at = {path.name: known.get(path.name, tx.now) for path in paths}
    tx.execute("DELETE FROM leftovers")
    tx.execute_many("INSERT INTO leftovers VALUES (?, ?)", seen_at.items())
    kept_for = max(KEPT_DAYS, backup_days) * DAY
    return [path for path in paths if seen_at[path.name] + kept_for <= tx.now]


def delete(paths: list[Path], good_copy: Path) -> None:
    """Delete copies, but only once `good_copy` has been read and found sound."""
    if paths and (faults := maintenance.damage(good_copy)):
        raise StorageError(f"{good_copy} is damaged ({faults[0]}). Run `mancala doctor`.")
    for path in paths:
        if path != good_copy:
            path.unlink(missing_ok=True)
