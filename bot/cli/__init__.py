"""The `mancala` command. discord.py and Pillow are imported late, so that it starts quickly."""

import io
import sys
from collections.abc import Callable

import typer

from bot.cli import (
    check,
    doctor,
    engines,
    hosting,
    maintaining,
    positions,
    preparing,
    restore,
    setup,
    solving,
    status,
)

app = typer.Typer(
    help="Play mancala with friends in Discord.",
    no_args_is_help=True,
    add_completion=False,
    # A pretty traceback can show local variables, and one of them is the token.
    pretty_exceptions_enable=False,
)


@app.callback()
def _before_any_command() -> None:
    # On Windows, output to a file or a pipe is in a code page that lacks most players' letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


PANELS: dict[str, list[Callable[..., None]]] = {
    "Hosting the bot": [
        setup.setup,
        check.check,
        hosting.run,
        hosting.demo,
        status.status,
        doctor.doctor,
        hosting.backup,
        restore.restore,
        preparing.prepare,
    ],
    "Using the engine": [
        positions.render,
        positions.replay,
        solving.solve,
        engines.engine,
        engines.match,
    ],
    "Working on the project": [maintaining.puzzles, maintaining.translate],
}
for panel, commands in PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
