"""Commands on positions and game records."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import explained
from engine import new_game
from engine.game import guess_game

Position = Annotated[
    str | None,
    typer.Argument(help="Such as '4,4,0,5,5,5/4,4,4,4,4,4 1-0 s' (default: the start)."),
]
Rules = Annotated[
    str | None,
    typer.Option(help="Such as 'kalah:seeds=6' (default: the first game that fits the position)."),
]


def render(
    position: Position = None,
    rules: Rules = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG to write.")] = Path(
        "board.png"
    ),
) -> None:
    """Write the picture of a position."""
    from renderer import render_board

    with explained():
        game = new_game(rules, position) if rules else guess_game(position)
        output.write_bytes(render_board(game))
    typer.echo(f"Wrote {output} ({game.rules}).")
