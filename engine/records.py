"""Game records: tags in brackets, then the pit letters, much as chess has in PGN."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import MancalaError, MoveError, RecordError, quoted
from engine.game import Game, new_game
from engine.notation import format_position
from engine.position import Side
from engine.text import encoding_of, normalised

MAX_BYTES = 256_000
UNFINISHED = "*"
RESULTS = {Side.SOUTH: "1-0", Side.NORTH: "0-1", None: "1/2-1/2"}

# Brackets and quotes as word processors and Japanese keyboards write them, too.
_TAG = re.compile(r'[\[［]\s*(\w+)\s*["“”＂](.*)["“”＂]\s*[\]］]')
_COMMENT = re.compile(r"\{[^{}]*\}")
_RESULT = re.compile(r"(?:^| )(1-0|0-1|1/2-1/2|\*)$")
_NOT_A_MOVE = re.compile(r"[\s\d.,;:)、。]")


@dataclass(frozen=True, slots=True)
class Record:
    """`tags` holds what the game itself does not know, such as South, North and Date."""

    game: Game
    tags: Mapping[str, str] = field(default_factory=dict)

    @property
    def result(self) -> str:
        """A game that ended away from the board has its result in the Result tag."""
        outcome = self.game.outcome
        return RESULTS[outcome.winner] if outcome else self.tags.get("Result", UNFINISHED)


def write_record(record: Record) -> str:
    game = record.game
    tags = {"Rules": str(game.rules), **record.tags, "Result": record.result}
    if game.start != game.rules.start:
        tags["Position"] = format_position(game.start)
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    moves = (f"{number}.{letter}" for number, letter in enumerate(game.moves, start=1))
    body = textwrap.fill(" ".join([*moves, record.result]), 79, break_on_hyphens=False)
    return f"{head}\n{body}\n"


def load_record(path: Path | str) -> Record:
    with Path(path).open("rb") as file:
        return read_record(file.read(MAX_BYTES + 1))


def read_record(data: bytes | str) -> Record:
    """Read a record, and check every move of it."""
    if len(data) > MAX_BYTES:
        raise RecordError(f"A record is at most {MAX_BYTES // 1000} kB, and this is larger.")
    text = data if isinstance(data, str) else data.decode(encoding_of(data), "replace")
    tags, body = _split(text.lstrip("\ufeff"))
    if "Rules" not in tags:
        raise RecordError('The record names no rules. Begin it with a line like [Rules "kalah"].')
    try:
        game = new_game(tags.pop("Rules"), tags.pop("Position", None))
    except MancalaError as error:
        raise RecordError(f"The record cannot start: {error}") from error

    body = _result_spelling(_COMMENT.sub(" ", normalised(body)))
    closing = _RESULT.search(body)
    for number, letter in enumerate(_NOT_A_MOVE.sub("", _RESULT.sub("", body)), start=1):
        try:
            game = game.play(letter)
        except MoveError as error:
            raise RecordError(f"Move {number}: {error}") from error

    claims = {_result_spelling(tags.pop("Result", "")), closing[1] if closing else ""}
    return Record(game, tags | _agreed_result(game, claims - {"", UNFINISHED}))


def _split(text: str) -> tuple[dict[str, str], str]:
    tags: dict[str, str] = {}
    body: list[str] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line.startswith(("[", "［")):
            body.append(line)
            continue
        tag = _TAG.fullmatch(line)
        if not tag:
            raise RecordError(f'Line {number}: {quoted(line)} is not a tag like [Name "value"].')
        name = normalised(tag[1]).capitalize()
        if name in tags:
            raise RecordError(f"Line {number}: a second {name} tag. Keep one game to a file.")
        tags[name] = re.sub(r'\\([\\"])', r"\1", tag[2])
    return tags, " ".join(body)


def _result_spelling(text: str) -> str:
    return re.sub("[–—−]", "-", normalised(text).replace("⁄", "/"))


def _agreed_result(game: Game, claims: set[str]) -> dict[str, str]:
    if unknown := claims - set(RESULTS.values()):
        raise RecordError(f"{quoted(min(unknown))} is not a result. Write 1-0, 0-1, 1/2-1/2 or *.")
    if game.outcome:
        played = RESULTS[game.outcome.winner]
        if claims - {played}:
            raise RecordError(
                f"The moves end in {played}, but the record says {min(claims - {played})}. "
                "Correct the result or the moves."
            )
    if len(claims) > 1:
        raise RecordError(
            f"The record gives two results, {' and '.join(sorted(claims))}. Keep one."
        )
    return {"Result": min(claims)} if claims else {}


def _escaped(value: str) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", " ".join(value.splitlines()))
