"""Commands on positions and game records."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import explained, fail
from engine import Game, RecordError, new_game, parse_rules
from engine.game import fitting_games
from engine.notation import named_rules
from engine.records import Cause, Listing, Record, list_games, load_record

Position = Annotated[
    str | None,
    typer.Argument(help="Such as 'kalah 4,4,0,5,5,5/4,4,4,4,4,4 1-0 s' (default: the start)."),
]
Rules = Annotated[
    str | None,
    typer.Option(help="Such as 'kalah:seeds=6' (default: the game named, or the first that fits)."),
]


def chosen_game(position: str | None, rules: str | None) -> Game:
    """The game that a command's arguments mean. A guess is owned up to."""
    # `mancala solve kalah` can only mean the game.
    if position and not rules and position[0].isalpha() and not re.search(r"/|\d-", position):
        position, rules = None, position
    if rules or position is None:
        return new_game(rules or "kalah", position)
    game, *others = fitting_games(position)
    if not named_rules(position):
        also = f" It also fits {', '.join(str(each.rules) for each in others)}." if others else ""
        typer.echo(
            f"Assuming {game.rules}, as the position names no game.{also} Choose with --rules.",
            err=True,
        )
    return game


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
        game = chosen_game(position, rules)
        output.write_bytes(render_board(game))
    typer.echo(f"Wrote {output} ({game.rules}).")


def replay(
    file: Annotated[Path, typer.Argument(help="A game record, such as /export gives.")],
    gif: Annotated[
        Path | None, typer.Option("--gif", help="Write the game to this GIF instead.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", min=1, help="Which game, in a file of several.")
    ] = None,
    rules: Annotated[str | None, typer.Option(help="For a record that names no rules.")] = None,
) -> None:
    """Check a game record and print each position, or write the game as a GIF."""
    from renderer import render_game

    with explained():
        record = _load(file, number, rules)
        for note in record.notes:
            typer.echo(f"Note: {note}", err=True)
        if gif:
            if gif.exists() and gif.samefile(file):
                fail("--gif names the record itself. Choose another file.")
            gif.write_bytes(render_game(record.game))
            typer.echo(f"Wrote {gif}.")
            return
    typer.echo(f"Rules: {record.game.rules}")
    for game in record.game.history():
        move = f"{len(game.moves)}. {game.moves[-1]}" if game.moves else "start"
        typer.echo(f"{move:>7}  {game.notation()}")
    typer.echo(f"Result: {record.result}")


def _load(file: Path, number: int | None, rules: str | None) -> Record:
    try:
        record = load_record(file, number, rules)
    except RecordError as error:
        if error.remark.cause is not Cause.SEVERAL_GAMES:
            raise
        listings = list_games(file.read_bytes())
        heading = f"{file} holds {len(listings)} games. Choose one with --game NUMBER."
        fail("\n".join([heading, *map(Listing.summary, listings)]))
    if rules and str(parse_rules(rules)) != str(record.game.rules):
        fail(f"The record names its own rules, {record.game.rules}. Leave --rules out.")
    return record
