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
PUZZLE_VARIANTS = ("kalah", "walak-pussa")
# The first so many are kept for the puzzle of the day, so that practice never gives one away.
DAILY = 366


class Line(NamedTuple):
    """What follows a move with best play, and South's final margin at the end of it all."""

    margin: int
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
    """`day` counts UTC days since 1970."""
    return all_puzzles()[day % DAILY]


def for_practice() -> tuple[Puzzle, ...]:
    return all_puzzles()[DAILY:]
