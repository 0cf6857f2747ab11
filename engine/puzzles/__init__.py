"""Puzzles: positions in which South has one clearly best move at each step.

Every value in them is proven, and each miss comes with its refutation, so solving needs no search.
"""

import json
import re
import zlib
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from engine.game import Game, new_game

DIFFICULTIES = (1, 2, 3)
# The games of the mixed rotation, which is for wherever no game has been chosen.
DAILY_VARIANTS = ("kalah", "walak-pussa", "oware")
PUZZLE_VARIANTS = (*DAILY_VARIANTS, "congkak", "avalanche", "togyzkumalak", "bestemshe", "mangala")
# In these the task is to win within so many moves.
FORCED_VARIANTS = ("oware", "togyzkumalak", "bestemshe")
# The file holds a year of the mixed rotation, some puzzles for practice, its second year, more for
# practice, and then a year for each game. Practice never gives a daily puzzle away.
DAILY, SECOND_YEAR, OWN_YEARS = 366, 726, 2052
COUNT = OWN_YEARS + DAILY * len(PUZZLE_VARIANTS)

_FILE = resources.files("engine.puzzles") / "puzzles.jsonl"
_RULES_AND_POSITION = re.compile(rb'{"rules":"(.*?)","position":"(.*?)"')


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
        """It comes from the position, so a posted button never comes to mean another puzzle."""
        return zlib.crc32(f"{self.rules} {self.position}".encode())

    @property
    def difficulty(self) -> int:
        return len(self.questions)

    def moves_to_win(self, step: int) -> int | None:
        """Count the moves left to win in at question `step`, or return None if any will do."""
        return self.difficulty + 1 - step if self.rules in FORCED_VARIANTS else None

    def game_at(self, step: int) -> Game:
        """Return the game in which question `step`, from 0, is asked."""
        game = new_game(self.rules, self.position)
        for question in self.questions[:step]:
            game = game.play_all(question.best + question.lines[question.best].moves)
        return game

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Puzzle":
        data = json.loads(text)
        questions = tuple(
            Question(each["best"], {pit: Line(*line) for pit, line in each["lines"].items()})
            for each in data["questions"]
        )
        return cls(data["rules"], data["position"], questions)


def all_puzzles() -> tuple[Puzzle, ...]:
    """Parse the whole file, which the bot never needs to."""
    return tuple(map(Puzzle.from_json, _lines()))


def of_the_day(day: int, variant: str = "") -> Puzzle:
    """Return a date's puzzle in one game, or else in the mixed rotation.

    The date is in days since 1970. A game's puzzle is the rotation's whenever that is in the game.
    """
    year, place = divmod(day, DAILY)
    # The two years' lists take turns, so that Oware comes all year round. The first repeats its
    # games every other place, so the turn is also skipped now and then.
    from_second = (year + place + place // 6) % 2
    mixed = _on_line(from_second * SECOND_YEAR + place)
    if variant in ("", mixed.rules):
        return mixed
    return _on_line(OWN_YEARS + PUZZLE_VARIANTS.index(variant) * DAILY + place)


def by_id(puzzle_id: int) -> Puzzle | None:
    ids = _index().ids
    return _on_line(ids.index(puzzle_id)) if puzzle_id in ids else None


def for_practice(variant: str) -> list[Puzzle]:
    opening = f'{{"rules":"{variant}"'.encode()
    return [
        Puzzle.from_json(line)
        for number, line in enumerate(_lines())
        if _is_practice_line(number) and line.startswith(opening)
    ]


def is_for_practice(puzzle: Puzzle) -> bool:
    return _is_practice_line(_index().ids.index(puzzle.id))


class _Index(NamedTuple):
    """Each line's puzzle id, and where in the file the line begins."""

    ids: "array[int]"
    offsets: "array[int]"


@cache
def _index() -> _Index:
    index, offset = _Index(array("I"), array("I")), 0
    for line in _lines():
        opening = _RULES_AND_POSITION.match(line)
        assert opening
        index.ids.append(zlib.crc32(b" ".join(opening.groups())))
        index.offsets.append(offset)
        offset += len(line)
    return index


@lru_cache(maxsize=128)
def _on_line(number: int) -> Puzzle:
    with _FILE.open("rb") as file:
        file.seek(_index().offsets[number])
        return Puzzle.from_json(file.readline())


def _lines() -> Iterator[bytes]:
    with _FILE.open("rb") as file:
        yield from file


def _is_practice_line(number: int) -> bool:
    return DAILY <= number < SECOND_YEAR or SECOND_YEAR + DAILY <= number < OWN_YEARS
