"""`mancala status`: how the bot is doing, for a person or a health check."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from bot.cli.failure import explained
from bot.host import health
from bot.settings import Settings, load_settings
from storage import activity, maintenance
from storage.lock import is_owned
from storage.times import DAY, MINUTE

DAYS_SHOWN = 7
# Discord answers a heartbeat about every 41 seconds.
SILENT_AFTER = 150
OVERDUE_AFTER, BEHIND_AFTER = MINUTE, 15 * MINUTE

STATES = {
    "up": "The bot is up.",
    "down": "The bot is not running on this database.",
    "stuck": "The bot is running, but has stopped reporting. Restart it.",
    "connecting": "The bot is running, but has not reached Discord yet. See its log.",
    "silent": "The bot is running, but Discord has gone silent. Check the network.",
    "behind": "The bot is running, but is far behind with what is due. See its log.",
}


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print it for a program.")] = False,
) -> None:
    """Say whether the bot is up and how it is doing. Exits with 1 unless it is up."""
    with explained():
        settings = load_settings()
        now = health.now(settings.database)
        facts = _facts(settings, now)
    typer.echo(json.dumps(facts, indent=2) if as_json else "\n".join(_lines(facts, now)))
    raise typer.Exit(facts["state"] != "up")


def _facts(settings: Settings, now: int) -> dict[str, Any]:
    path = settings.database
    said, done = health.read(path), activity.Activity(0, [], [])
    if path.exists():
        maintenance.refuse_if_mixed(path)
        first_day = now - now % DAY - (DAYS_SHOWN - 1) * DAY
        done = activity.read(path, first_day, now - OVERDUE_AFTER)
    return {
        "state": _state(said, done, now) if is_owned(path) else "down",
        "database": str(path.absolute()),
        "started_at": said.started_at or None,
        "heard_at": said.heard_at,
        "last_backup": max(map(str, settings.backups.existing()), default=None),
        "warnings": list(settings.backups.warnings(datetime.fromtimestamp(now, UTC).date())),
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


def _lines(facts: dict[str, Any], now: int) -> list[str]:
    def when(at: int | None) -> str:
        if not at:
            return "never"
        ago = f" ({max(now - at, 0)} s ago)" if now - at < 10 * MINUTE else ""
        return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC{ago}"

    overdue = ", ".join(f"{each['task']} {each['count']}" for each in facts["overdue"])
    return [
        STATES[facts["state"]],
        f"Database: {facts['database']}",
        f"Last started: {when(facts['started_at'])}",
        f"Last heard from Discord: {when(facts['heard_at'])}",
        f"Last daily backup: {facts['last_backup'] or 'none'}",
        *(f"Warning: {warning}" for warning in facts["warnings"]),
        f"Overdue: {overdue or 'nothing'}",
        f"Games running: {facts['running_games']}",
        f"Begun in the last {DAYS_SHOWN} days:{'' if facts['days'] else ' none'}",
        *("  {date}  games {games:<5} players {players}".format(**day) for day in facts["days"]),
        f"Recent errors:{'' if facts['errors'] else ' none'}",
        *(f"  {when(error['at'])}  {error['message']}" for error in facts["errors"]),
    ]
