"""`mancala doctor`: looking for trouble in the settings and the database."""

import asyncio
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import typer

from bot.audit import Audit, audit
from bot.cli.failure import explained
from bot.host import health, tokens
from bot.settings import Settings, SettingsError, doubts, load_settings
from storage import maintenance, schema
from storage.database import Database
from storage.errors import StorageError

RESTORE = "Restore the latest backup with `mancala restore`."


def doctor() -> None:
    """Check the settings and the database, and replay every stored game. Changes nothing."""
    with explained():
        settings = load_settings()
        problems = [*_token_problems(settings), *doubts(settings)]
        if not problems:
            typer.echo("Settings: fine. `mancala setup` tries the token on Discord.")
        try:
            problems += _database_problems(settings)
        except StorageError as error:
            problems.append(str(error))
        today = datetime.fromtimestamp(health.now(settings.database), UTC).date()
        for warning in settings.backups.warnings(today):
            typer.echo(f"Warning: {warning}")
    for problem in problems:
        typer.echo(f"Problem: {problem}")
    if problems:
        raise typer.Exit(1)
    typer.echo("No problems found.")


def _token_problems(settings: Settings) -> Iterator[str]:
    try:
        if doubt := tokens.doubt(settings.token()):
            yield f"DISCORD_TOKEN is not a bot's token. {doubt} {tokens.WHERE}"
    except SettingsError as error:
        yield str(error)


def _database_problems(settings: Settings) -> list[str]:
    path = settings.database
    schema.require_recent_sqlite()
    settings.backups.refuse_if_database_is_gone()
    maintenance.refuse_if_mixed(path)
    if not path.exists():
        typer.echo(f"Database: none at {path} yet. The first start creates it.")
        return []
    if damage := maintenance.damage(path):
        return [*(f"{path} is damaged: {line}" for line in damage), RESTORE]
    found = audit_file(path)
    typer.echo(f"Database: {found.games} games replayed, {found.ratings} ratings recomputed.")
    return found.problems


def audit_file(path: Path) -> Audit:
    try:
        return asyncio.run(_audit_copy(path))
    except (StorageError, OSError):
        raise
    except Exception as error:  # A cell of the wrong type can fail anywhere.
        return Audit(problems=[f"the database holds a value that the bot cannot use ({error!r})"])


async def _audit_copy(path: Path) -> Audit:
    """On a copy, so that an older database is not migrated and a live one is not held up."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Database(Path(folder) / "copy.db")
        maintenance.backup(path, copy.path)
        try:
            await copy.open()
            async with copy.write() as tx:
                return await audit(tx)
        finally:
            await copy.close()
