"""The daily backups of one database: a file a day, named by its UTC date."""

import glob
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from storage import maintenance


@dataclass(frozen=True, slots=True)
class Backups:
    database: Path
    folder: Path
    days: int

    def existing(self) -> dict[date, Path]:
        """Oldest first. No other file in the folder is ever touched."""
        found = {}
        for path in sorted(self.folder.glob(f"{glob.escape(self.database.name)}.????-??-??.bak")):
            with suppress(ValueError):
                found[date.fromisoformat(path.suffixes[-2][1:])] = path
        return found

    def make(self, today: date) -> Path:
        """Old ones go only once there is a sound new one."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for abandoned in self.folder.glob(f".{glob.escape(self.database.name)}.????-??-??.bak.*"):
            abandoned.unlink()
        target = self.folder / f"{self.database.name}.{today}.bak"
        if not target.exists():
            maintenance.backup(self.database, target)
        for day, path in self.existing().items():
            if today - day >= timedelta(self.days):
                path.unlink()
        return target
