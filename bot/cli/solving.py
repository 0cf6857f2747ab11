"""Commands that search."""

import time
from typing import Annotated

import typer
from rich.console import Console

from bot.cli.failure import explained
from bot.cli.positions import Position, Rules, chosen_game
from bot.settings import load_settings
from engine import search


def solve(
    position: Position = None,
    rules: Rules = None,
    seconds: Annotated[
        float | None, typer.Option(help="Give up on a proof after this long (default: never).")
    ] = None,
) -> None:
    """Find the best move and the final margin under perfect play."""
    console, began = Console(stderr=True), time.perf_counter()

    def show(now: search.Progress) -> None:
        line = (
            f"depth {now.depth}, margin from {now.low:+d} to {now.high:+d}, "
            f"{now.nodes:,} positions, {time.perf_counter() - began:.0f} s"
        )
        if console.is_terminal:
            status.update(line)
        else:
            console.print(line, highlight=False)

    with explained(), console.status("getting ready") as status:
        settings = load_settings()
        game = chosen_game(position, rules)
        search.configure(cache=settings.cache, endgame_mb=settings.endgame_mb)
        found = search.analyse(game, seconds, progress=show)
    assert game.turn is not None
    typer.echo(
        f"{game.rules}: {game.turn.name.title()} plays {found.best}, for a final margin of "
        f"{found.margin:+d} ({'proven' if found.exact else 'estimated'})."
    )
