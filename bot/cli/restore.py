"""`mancala restore`: going back to a backup."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.doctor import audit_file
from bot.cli.failure import explained, fail
from bot.settings import load_settings
from storage import leftovers, maintenance
from storage import restore as files
from storage.errors import StorageError
from storage.lock import is_owned, sole_owner
from storage.restore import Contents

PROBLEMS_SHOWN = 5


def restore(
    file: Annotated[Path, typer.Argument(help="A daily backup, or one from `mancala backup`.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Put a backup in the database's place, and keep the database that it replaces."""
    with explained():
        database = load_settings().database.resolve()
        if is_owned(database):
            fail(f"The bot is running on {database}. Stop it first. Nothing was changed.")
        with sole_owner(database), files.staged(file, database) as draft:
            backup, problems = files.contents(draft), audit_file(draft).problems
            typer.echo(f"{file} holds {_summary(backup)}.")
            for problem in problems[:PROBLEMS_SHOWN]:
                typer.echo(f"Problem in it: {problem}")
            typer.echo("\n".join(_losses(backup, database)))
            if not yes and not typer.confirm("Restore it?"):
                fail("Nothing was changed.")
            files.bring_erasures(file, database)
            kept = files.put_in_place(draft, database)
    typer.echo(f"Restored {database}.")
    if kept:
        typer.echo(
            f"What it replaced is in {kept}. The bot keeps that for {leftovers.KEPT_DAYS} days. "
            "Rename it to keep it for good."
        )
    typer.echo("Now start the bot. It redraws the running games' boards, and tells their players.")


def _summary(found: Contents) -> str:
    running = sum(result is None for _moves, result in found.games.values())
    total = len(found.games)
    games = f"{total} {'game' if total == 1 else 'games'} ({running} running)"
    if not found.written_at:
        return games
    return f"{games}, as of {datetime.fromtimestamp(found.written_at, UTC):%Y-%m-%d %H:%M} UTC"


def _losses(backup: Contents, database: Path) -> Iterator[str]:
    try:
        maintenance.refuse_if_mixed(database)
        now = files.contents(database)
    except StorageError:
        state = "cannot be read" if database.exists() else "does not exist"
        yield f"{database} {state}, so what will be lost cannot be counted."
    else:
        begun = now.games.keys() - backup.games.keys()
        changed = sum(now.games.get(key, game) != game for key, game in backup.games.items())
        yield f"{database} holds {_summary(now)}."
        yield f"Games that will be lost: {len(begun)}. Games that will lose moves: {changed}."
    yield (
        "All that happened after the backup is undone, including ratings, settings and bars. "
        "Anyone who has erased their data since then is erased again when the bot starts."
    )
