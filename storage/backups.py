"""The daily backups of one database: a file a day, named by its UTC date."""

import glob
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from storage import maintenance
from storage.errors import StorageError

# Or a bot that comes back after a long stop would delete them all. `leftovers` limits their age.
ALWAYS_KEPT = 3


@dataclass(frozen=True, slots=True)
class Backups:
    database: Path
    folder: Path
    days: int

    def existing(self) -> dict[date, Path]:
        """List the backups, oldest first. No other file in the folder is ever deleted."""
        found = {}
        for path in sorted(self.folder.glob(f"{glob.escape(self.database.name)}.????-??-??.bak")):
            with suppress(ValueError):
                found[date.fromisoformat(path.suffixes[-2][1:])] = path
        return found

    def make(self, today: date) -> Path:
        """Make today's backup. Old ones go only once there is a sound new one."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for abandoned in self.folder.glob(f".{glob.escape(self.database.name)}.????-??-??.bak.*"):
            abandoned.unlink()
        target = self.folder / f"{self.database.name}.{today}.bak"
        if not target.exists():
            maintenance.backup(self.database, target)
        for day, path in list(self.existing().items())[: -min(ALWAYS_KEPT, self.days or 1)]:
            if today - day >= timedelta(self.days):
                path.unlink()
        return target

    def refuse_if_database_is_gone(self) -> None:
        """Refuse to start afresh, since an empty database's backups would push out good ones."""
        if not self.database.exists() and (found := list(self.existing().values())):
            raise StorageError(
                f"{self.database} is gone, but the folder {self.folder} has its backups. Restore "
                f'the latest with: mancala restore "{found[-1]}". To start afresh, move that '
                "folder away."
            )

    def warnings(self, today: date) -> Iterator[str]:
        """Say why the backups may not help on the day that they are needed."""
        if not self.database.exists():
            return
        if not self.days:
            yield "Daily backups are off, because MANCALA_BACKUP_DAYS is 0."
            return
        latest = max(self.existing(), default=None)
        if latest is None:
            yield "There is no daily backup yet. The bot makes one five minutes after it starts."
        elif (age := (today - latest).days) > 1:
            yield (
                f"The latest daily backup is {age} days old. Unless the bot has been stopped, its "
                "log says why."
            )
        folder = self.folder.resolve()
        nearest = next((each for each in (folder, *folder.parents) if each.exists()), None)
        if nearest and nearest.stat().st_dev == self.database.stat().st_dev:
            yield (
                "The backups are on the database's own disk, and would be lost with it. Set "
                "MANCALA_BACKUP_FOLDER to a folder on another disk, or copy them elsewhere."
            )
