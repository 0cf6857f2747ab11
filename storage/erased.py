"""The record of who has been erased, as a digest of each id with the time of its latest erasure.

The database holds the erasures that were applied to it. A file beside it, and another beside the
backups, hold them all. So what the files have and the database lacks came after it was copied.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from storage import private
from storage.transaction import Tx

Record = dict[str, int]
SUFFIX = ".erased"
# The digest comes last, so that a line which a crash cut short does not match.
_LINE = re.compile(rb"(\d+) ([0-9a-f]{64})")


def digest(user_id: int) -> str:
    return hashlib.sha256(f"erased:{user_id}".encode()).hexdigest()


async def applied(tx: Tx) -> Record:
    return {row[0]: row[1] for row in await tx.fetch("SELECT digest, at FROM erased")}


def note(tx: Tx, whose: str, at: int) -> None:
    """Store an erasure. It counts as later than the player's last one, whatever the clock says."""
    sql = "INSERT INTO erased VALUES (?, ?) ON CONFLICT (digest) DO UPDATE SET at = max(?2, at + 1)"
    tx.execute(sql, whose, at)


def later(record: Record, than: Record) -> Record:
    """Return the erasures in `record` that `than` does not cover."""
    return {whose: at for whose, at in record.items() if at > than.get(whose, -1)}


def file_of(database: Path, folder: Path | None = None) -> Path:
    """Name a database's record in `folder`, or else the one beside it."""
    return folder / f"{database.name}{SUFFIX}" if folder else Path(f"{database.resolve()}{SUFFIX}")


def read(path: Path) -> Record:
    """Read a file's record, which is empty if there is no such file."""
    try:
        lines = _LINE.findall(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return {whose.decode(): at for at, whose in sorted((int(at), whose) for at, whose in lines)}


def add(path: Path, record: Record) -> None:
    """Append what the file lacks, and wait until that is on the disk."""
    if not (new := later(record, read(path))):
        return
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    private.create(path)
    with path.open("ab") as file:
        file.write("".join(f"\n{at} {whose}" for whose, at in new.items()).encode())
        file.flush()
        os.fsync(file.fileno())
    # Windows refuses this, and does not need it.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
