"""`mancala status`: how the bot is doing, for a person or a health check."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from bot.cli.failure import explained
from bot.host import health, memory, troubles
from bot.host import status as source
from bot.settings import load_settings
from storage import maintenance
from storage.lock import is_owned
from storage.times import MINUTE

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
        if settings.database.exists():
            maintenance.refuse_if_mixed(settings.database)
        is_running = is_owned(settings.database)
        facts = source.facts(settings.backups, now, is_running=is_running)
        # A service's limit is not that of the shell which asks about it.
        allowed = health.read(settings.database).memory_mb if is_running else memory.allowed_mb()
        facts["memory_mb"] = allowed
        facts["doing_without"] = list(memory.doing_without(settings, allowed))
    typer.echo(json.dumps(facts, indent=2) if as_json else "\n".join(_lines(facts, now)))
    raise typer.Exit(facts["state"] != "up")


def _lines(facts: dict[str, Any], now: int) -> list[str]:
    def when(at: int | None) -> str:
        if not at:
            return "never"
        ago = f" ({max(now - at, 0)} s ago)" if now - at < 10 * MINUTE else ""
        return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC{ago}"

    overdue = ", ".join(f"{each['task']} {each['count']}" for each in facts["overdue"])
    return [
        STATES[facts["state"]],
        *(troubles.ADVICE[trouble] for trouble in facts["troubles"]),
        f"Database: {facts['database']}",
        f"Last started: {when(facts['started_at'])}",
        f"Last heard from Discord: {when(facts['heard_at'])}",
        f"Last daily backup: {facts['last_backup'] or 'none'}",
        *(f"Warning: {warning}" for warning in facts["warnings"]),
        *([f"Memory allowed: {facts['memory_mb']} MB"] if facts["memory_mb"] else []),
        *(f"Doing without: {each}" for each in facts["doing_without"] or ["nothing"]),
        f"Overdue: {overdue or 'nothing'}",
        f"Games running: {facts['running_games']}",
        f"Begun in the last {source.DAYS_SHOWN} days:{'' if facts['days'] else ' none'}",
        *("  {date}  games {games:<5} players {players}".format(**day) for day in facts["days"]),
        f"Recent errors:{'' if facts['errors'] else ' none'}",
        *(f"  {when(error['at'])}  {error['message']}" for error in facts["errors"]),
    ]
