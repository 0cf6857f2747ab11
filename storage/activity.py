"""What a database says about how the bot is doing, read from outside the bot."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from storage import maintenance
from storage.errors import StorageError


@dataclass(frozen=True, slots=True)
class Day:
    """Games begun on a UTC date, and the people in them."""

    date: str
    games: int
    players: int


@dataclass(frozen=True, slots=True)
class Overdue:
    task: str
    count: int
    since: int


@dataclass(frozen=True, slots=True)
class Activity:
    running_games: int
    days: list[Day]
    overdue: list[Overdue]


# Ids rise with time, so this reads the recent games alone.
_DAYS = """WITH recent AS (
    SELECT id, date(started_at, 'unixepoch') AS day, south_id, north_id FROM games
    WHERE id > coalesce((SELECT id FROM games WHERE started_at < ? ORDER BY id DESC LIMIT 1), 0)
) SELECT day, count(DISTINCT id), count(DISTINCT CASE WHEN player > 0 THEN player END) FROM (
    SELECT id, day, south_id AS player FROM recent UNION ALL SELECT id, day, north_id FROM recent
) GROUP BY day ORDER BY day"""
_OVERDUE = """SELECT task, count(*), min(due_at) FROM agenda
    WHERE cosmetic = 0 AND due_at < ? GROUP BY task ORDER BY 3"""


def read(path: Path, days_from: int, due_before: int) -> Activity:
    try:
        with maintenance.existing(path) as db:
            (running,) = db.execute("SELECT count(*) FROM games WHERE result IS NULL").fetchone()
            # The first release's database has no agenda until the bot has started on it.
            has_agenda = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'agenda'").fetchone()
            return Activity(
                running,
                [Day(*row) for row in db.execute(_DAYS, [days_from])],
                [Overdue(*row) for row in db.execute(_OVERDUE, [due_before])] if has_agenda else [],
            )
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be read ({error}). Run `mancala doctor`.") from error
