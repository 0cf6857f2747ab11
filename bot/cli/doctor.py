"""`mancala doctor`: looking for trouble in the settings and the database."""

import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path

import typer

from bot.audit import Audit, audit
from bot.cli.failure import explained
from bot.host import tokens
from bot.settings import Settings, SettingsError, doubts, load_settings
from storage import maintenance, schema
from storage.database import Database
from storage.errors import StorageError

RESTORE = "Restore the latest backup: see docs/hosting.md."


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
    if not path.exists():
        if settings.backups.existing():
            return [f"{path} is gone, but {settings.backups.folder} has its backups. {RESTORE}"]
        typer.echo(f"Database: none at {path} yet. The first start creates it.")
        return []
    if damage := maintenance.damage(path):
        return [*(f"{path} is damaged: {line}" for line in damage), RESTORE]
    try:
        found = asyncio.run(_audit_copy(path))
    except (StorageError, OSError):
        raise
    except Exception as error:  # A cell of the wrong type can fail anywhere.
        return [f"{path} holds a value that the bot cannot use ({error!r}).", RESTORE]
    typer.echo(f"Database: {found.games} games replayed, {found.ratings} ratings recomputed.")
    return found.problems


async def _audit_copy(path: Path) -> Audit:
    """On a copy, so that an older database is not migrated and a live one is not held up."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Database(Path(folder) / "copy.db")
        maintenance.backup(path, copy.path)
        await copy.open()
        try:
            async with copy.write() as tx:
                return await audit(tx)
        finally:
            await copy.close()
