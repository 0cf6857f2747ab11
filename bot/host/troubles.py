"""The troubles that need the host's hand, and the file that records which of them were told.

The record is not in the database, which may be the very thing that cannot be written.
"""

import os
import shutil
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bot.i18n import N_

Trouble = Literal["disk", "backup_disk", "backups", "errors"]

ADVICE: dict[Trouble, str] = {
    "disk": N_(
        "The disk that holds the bot's database is nearly full. Free some space on it, or moves "
        "will not be saved."
    ),
    "backup_disk": N_(
        "The disk that holds the bot's backups is nearly full. Free some space on it, or lower "
        "`MANCALA_BACKUP_DAYS` and restart the bot."
    ),
    "backups": N_(
        "The bot could not make today's backup. Check that its backup folder is there and can be "
        "written to. `mancala status` on its machine shows the cause."
    ),
    "errors": N_(
        "The bot keeps running into errors. On its machine, run `mancala status` to read them, "
        "and `mancala doctor` to check the database."
    ),
}
LEAST_FREE = 100_000_000
_RECORD_SIZE = 256


class Told(BaseModel):
    """The troubles that still last, those told since all was well, and the last restore told."""

    lasting: list[Trouble] = []
    since_well: list[Trouble] = []
    restored_at: int = 0


def read(database: Path) -> Told:
    try:
        return Told.model_validate_json(_path(database).read_bytes())
    except (OSError, ValidationError):
        return Told()


def write(database: Path, told: Told) -> None:
    """Overwrite the record in place and at a fixed size, which needs no room on a full disk."""
    with os.fdopen(os.open(_path(database), os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        file.write(told.model_dump_json().encode().ljust(_RECORD_SIZE))


def room(folder: Path, database: Path) -> float:
    """Return a disk's free space as a share of what is needed: room for two more databases."""
    needed = max(LEAST_FREE, 2 * database.stat().st_size)
    return shutil.disk_usage(folder).free / needed


def _path(database: Path) -> Path:
    return Path(f"{database.resolve()}.told")
