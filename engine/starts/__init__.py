"""Starts from which neither side has the game in hand. `find.py` writes the list."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from engine.variants import parse_rules

PATH = Path(__file__).with_name("starts.txt")

# From the classic start, these first turns take more than half the seeds. No other rules have one.
WINNING_FIRST_TURNS = {
    "avalanche": "BBCEABDDAEDC",
    "avalanche:seeds=5": "CFDADAEBEDADFA",
    "avalanche:seeds=6": "AEACFEBEDC",
    "congkak": "ABGGACAFBAA",
}


def fair_starts(rules: str) -> tuple[str, ...]:
    """Positions with South to move; none unless they were found for these very options."""
    return _shipped().get(str(parse_rules(rules)), ())


def start_of_the_day(rules: str, day: int) -> str:
    """The fair starts take turns. `day` counts UTC days from 1970."""
    starts = fair_starts(rules)
    return starts[day % len(starts)]


def first_turn_can_win(rules: str) -> bool:
    """Whether South can take more than half the seeds in the classic start's first turn."""
    return str(parse_rules(rules)) in WINNING_FIRST_TURNS


def read_starts(path: Path) -> dict[str, tuple[str, ...]]:
    """A line of the file is a rules string and a position."""
    starts = defaultdict[str, tuple[str, ...]](tuple)
    for line in path.read_text(encoding="ascii").splitlines():
        if line and not line.startswith("#"):
            rules, position = line.split(" ", 1)
            starts[rules] += (position,)
    return dict(starts)


@cache
def _shipped() -> dict[str, tuple[str, ...]]:
    return read_starts(PATH)
