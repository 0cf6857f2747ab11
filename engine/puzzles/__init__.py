"""Puzzles: positions in which South has one clearly best move at each step.

Every value in them is proven, and each miss comes with its refutation, so solving needs no search.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib import resources
from typing import NamedTuple

from engine.game import Game, new_game

DIFFICULTIES = (1, 2, 3)
DAILY_VARIANTS = ("kalah", "walak-pussa", "oware")
# The other games are for practice alone, so that every day keeps its puzzle.
PUZZLE_VARIANTS = (*DAILY_VARIANTS, "congkak", "avalanche", "togyzkumalak", "bestemshe", "mangala")
# In these the task is to win within so many moves.
FORCED_VARIANTS = ("oware", "togyzkumalak", "bestemshe")
# The file holds a year of daily puzzles, some for practice, a second year, and more for practice.
# Practice never gives a daily one away.
DAILY, SECOND_YEAR = 366, 726


class Line(NamedTuple):
    """What follows a move with best play, and South's final margin at the end of it all.

    There is no margin in a puzzle that asks for a win within so many moves.
    """

    margin: int | None
    moves: str


@dataclass(frozen=True, slots=True)
class Question:
    """`lines` has every legal move. The best one's line leads to the next question."""

    best: str
    lines: Mapping[str, Line]


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: str
    position: str
    questions: tuple[Question, ...]

    @property
    def id(self) -> int:
        """From the position, so that a posted button never comes to mean another puzzle."""
        return zlib.crc32(f"{self.rules} {self.position}".encode())

    @property
    def difficulty(self) -> int:
        return len(self.questions)

    def moves_to_win(self, step: int) -> int | None:
        """Counting from question `step`. None if the task is to win however long it takes."""
        return self.difficulty + 1 - step if self.rules in FORCED_VARIANTS else None

    def game_at(self, step: int) -> Game:
        """The game in which question `step`, from 0, is asked."""
        game = new_game(self.rules, self.position)
        for question in self.questions[:step]:
            game = game.play_all(question.best + question.lines[question.best].moves)
        return game

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Puzzle":
        data = json.loads(text)
        questions = tuple(
            Question(each["best"], {pit: Line(*line) for pit, line in each["lines"].items()})
            for each in data["questions"]
        )
        return cls(data["rules"], data["position"], questions)


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    text = (resources.files("engine.puzzles") / "puzzles.jsonl").read_text(encoding="utf-8")
    return tuple(map(Puzzle.from_json, text.splitlines()))


def of_the_day(day: int) -> Puzzle:
    """Return the puzzle for `day`, in UTC days since 1970. A puzzle comes back after 732 days."""
    year, place = divmod(day, DAILY)
    # The two years' lists take turns, so that Oware comes all year round. The first repeats its
    # games every other place, so the turn is also skipped now and then.
    from_second = (year + place + place // 6) % 2
    return all_puzzles()[from_second * SECOND_YEAR + place]


def for_practice() -> tuple[Puzzle, ...]:
    return all_puzzles()[DAILY:SECOND_YEAR] + all_puzzles()[SECOND_YEAR + DAILY :]
