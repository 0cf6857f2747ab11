"""The facts about how the bot is doing, for `mancala status` and the owner's Status button."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from bot.host import health, troubles
from storage import activity
from storage.backups import Backups
from storage.times import DAY, MINUTE

DAYS_SHOWN = 7
# Discord answers a heartbeat about every 41 seconds.
SILENT_AFTER = 150
OVERDUE_AFTER, BEHIND_AFTER = MINUTE, 15 * MINUTE


def facts(backups: Backups, now: int, *, is_running: bool) -> dict[str, Any]:
    path = backups.database
    said, done = health.read(path), activity.Activity(0, [], [])
    if path.exists():
        first_day = now - now % DAY - (DAYS_SHOWN - 1) * DAY
        done = activity.read(path, first_day, now - OVERDUE_AFTER)
    return {
        "state": _state(said, done, now) if is_running else "down",
        "database": str(path.absolute()),
        "started_at": said.started_at or None,
        "heard_at": said.heard_at,
        "last_backup": max(map(str, backups.existing()), default=None),
        "warnings": list(backups.warnings(datetime.fromtimestamp(now, UTC).date())),
        "troubles": troubles.read(path).lasting,
        "errors": [error.model_dump() for error in said.errors],
        **asdict(done),
    }


def _state(said: health.Health, done: activity.Activity, now: int) -> str:
    if now - said.written_at > 6 * health.EVERY:
        return "stuck"
    if said.heard_at is None:
        return "connecting"
    if now - said.heard_at > SILENT_AFTER:
        return "silent"
    # What fell due while the bot was stopped counts from its start.
    late = (now - max(each.since, said.started_at) for each in done.overdue)
    return "behind" if max(late, default=0) > BEHIND_AFTER else "up"
