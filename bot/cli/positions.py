"""Commands on positions and game records."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import explained, fail
from engine import new_game
from engine.game import guess_game
from engine.records import load_record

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


def replay(
    file: Annotated[Path, typer.Argument(help="A game record, such as /export gives.")],
    gif: Annotated[
        Path | None, typer.Option("--gif", help="Write the game to this GIF instead.")
    ] = None,
) -> None:
    """Check a game record and print each position, or write the game as a GIF."""
    from renderer import render_game

    with explained():
        record = load_record(file)
        if gif:
            if gif.exists() and gif.samefile(file):
                fail("--gif names the record itself. Choose another file.")
            gif.write_bytes(render_game(record.game))
            typer.echo(f"Wrote {gif}.")
            return
    typer.echo(f"Rules: {record.game.rules}")
    for number, game in enumerate(record.game.history()):
        move = f"{number}. {game.moves[-1]}" if number else "start"
        typer.echo(f"{move:>7}  {game.notation()}")
    typer.echo(f"Result: {record.result}")
