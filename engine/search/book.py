"""Proven first moves for South in Kalah, where a proof takes longer than a turn allows.

`python -m engine.search.make_book` writes the file.
"""

from functools import cache
from pathlib import Path

from engine.game import Game

RULES = "kalah"
PATH = Path(__file__).with_name("book.txt")


def move_for(game: Game) -> str | None:
    return entries().get(game.notation()) if str(game.rules) == RULES else None


@cache
def entries() -> dict[str, str]:
    """A line of the file is a position, its best move and its margin."""
    lines = PATH.read_text(encoding="ascii").splitlines()
    rows = (line.rsplit(" ", 2) for line in lines if not line.startswith("#"))
    return {position: move for position, move, _ in rows}
