"""Starts from which neither side has the game in hand. `find.py` and `find_late.py` list them."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from engine.variants import parse_rules

PATH = Path(__file__).with_name("starts.txt")
LATE_PATH = Path(__file__).with_name("late.txt")

# From the classic start, these first turns take more than half the seeds. No other rules have one.
WINNING_FIRST_TURNS = {
    "avalanche": "BBCEABDDAEDC",
    "avalanche:seeds=5": "CFDADAEBEDADFA",
    "avalanche:seeds=6": "AEACFEBEDC",
    "congkak": "ABGGACAFBAA",
}


def fair_starts(rules: str) -> tuple[str, ...]:
    """Return the fair starts that were found for these very options, with South to move."""
    return _shipped(PATH).get(str(parse_rules(rules)), ())


def start_of_the_day(rules: str, day: int) -> str:
    """Return a date's duel start: a late one in a long game, or else a fair one, each in turn."""
    starts = _shipped(LATE_PATH).get(rules) or fair_starts(rules)
    return starts[day % len(starts)]


def first_turn_can_win(rules: str) -> bool:
    """Whether South can take more than half the seeds in the classic start's first turn."""
    return str(parse_rules(rules)) in WINNING_FIRST_TURNS


def read_starts(path: Path) -> dict[str, tuple[str, ...]]:
    """Read a file in which each line is a rules string and a position."""
    starts = defaultdict[str, tuple[str, ...]](tuple)
    for line in path.read_text(encoding="ascii").splitlines():
        if line and not line.startswith("#"):
            rules, position = line.split(" ", 1)
            starts[rules] += (position,)
    return dict(starts)


@cache
def _shipped(path: Path) -> dict[str, tuple[str, ...]]:
    return read_starts(path)
