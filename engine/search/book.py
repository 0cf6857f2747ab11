"""Proven values of starts and openings. `python -m engine.search.make_book` writes the file."""

from functools import cache
from pathlib import Path

from engine.game import Game
from engine.rules import Rules
from engine.search.choice import Choice
from engine.search.results import Analysis
from engine.variants import parse_rules

PATH = Path(__file__).with_name("book.txt")


def look_up(game: Game) -> Analysis | None:
    # The proofs began with no earlier positions that could return.
    if game.seen and not game.rules.sows_store:
        return None
    return entries().get((game.rules, game.notation()))


def apply(choice: Choice) -> None:
    """Narrow each move's bounds by what is known of the position before it and after it."""
    here = look_up(choice.game)
    for option in choice.options:
        if there := look_up(option.after):
            option.low = option.high = there.margin if option.again else -there.margin
        elif here and here.best == option.move:
            option.low = option.high = here.margin
        elif here:
            option.high = min(option.high, here.margin)


@cache
def entries() -> dict[tuple[Rules, str], Analysis]:
    """A line of the file is a rules string, a position, its best move and its margin."""
    found = {}
    for line in PATH.read_text(encoding="ascii").splitlines():
        if not line.startswith("#"):
            rules, *position, move, margin = line.split()
            found[parse_rules(rules), " ".join(position)] = Analysis(move, int(margin), True)
    return found
