"""Commands for whoever hosts the bot."""

import asyncio
import logging
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot import logs
from bot.cli.failure import explained, fail
from bot.cli.setup import setup
from bot.host import tokens
from bot.settings import doubts, load_settings
from storage import maintenance

log = logging.getLogger(__name__)


def run() -> None:
    """Connect to Discord and serve games until stopped."""
    from bot.serve import serve

    with explained():
        settings = load_settings()
        if settings.discord_token is None and sys.stdin.isatty() and sys.stdout.isatty():
            typer.echo(f"DISCORD_TOKEN is not set. {tokens.why_missing()}")
            typer.confirm("Run the setup now?", default=True, abort=True)
            setup()
            settings = load_settings()
        logs.configure(settings.log_level, settings.token())
        for doubt in doubts(settings):
            log.warning(doubt)
        asyncio.run(serve(settings))


def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Port on 127.0.0.1 (default: any free).")
    ] = None,
    players: Annotated[int, typer.Option(min=2, max=4, help="A tournament needs 3.")] = 2,
) -> None:
    """Try the bot in a browser, with two players and no token."""
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        fail(
            "The demo needs the demo extra. In the project's folder, run `make demo` "
            "or: pip install '.[demo]'"
        )
    from bot.demo import serve_demo

    logs.configure("WARNING")
    with explained():
        asyncio.run(serve_demo(port, players))


def backup(target: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the database and verify the copy, also while the bot is running."""
    with explained():
        database = load_settings().database
        maintenance.refuse_if_mixed(database)
        maintenance.backup(database, target)
    typer.echo(f"Wrote {target}.")
