"""Game records: tags in brackets, then the moves, much as chess has in PGN."""

import re
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.errors import RecordError
from engine.game import Game
from engine.notation import format_position
from engine.records.moves import play_line
from engine.records.results import RESULTS, UNFINISHED, agreed_result
from engine.records.sheets import Sheet, sheets
from engine.records.tags import described, start
from engine.records.tokens import Kind, Token, tokens
from engine.remarks import Cause, Remark
from engine.text import decoded

__all__ = [
    "MAX_BYTES",
    "RESULTS",
    "UNFINISHED",
    "Cause",
    "Listing",
    "Record",
    "Remark",
    "list_games",
    "load_record",
    "read_record",
    "write_record",
]

MAX_BYTES = 256_000


@dataclass(frozen=True, slots=True)
class Record:
    """`tags` holds what the game itself does not know, such as South, North and Date.

    `notes` is what the reader noticed, the first of each cause, and should be shown with the game.
    """

    game: Game
    tags: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[Remark, ...] = field(default=(), compare=False)

    @property
    def result(self) -> str:
        """A game that ended away from the board has its result in the Result tag."""
        outcome = self.game.outcome
        return RESULTS[outcome.winner] if outcome else self.tags.get("Result", UNFINISHED)


@dataclass(frozen=True, slots=True)
class Listing:
    """One game of a file, unchecked. `tags` includes Rules and Result, as far as it gives them."""

    number: int
    line: int
    tags: Mapping[str, str]


def write_record(record: Record) -> str:
    game = record.game
    tags = {"Rules": str(game.rules), **record.tags, "Result": record.result}
    if game.start != game.rules.start:
        tags["Position"] = format_position(game.start)
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    moves = (f"{number}.{letter}" for number, letter in enumerate(game.moves, start=1))
    body = textwrap.fill(" ".join([*moves, record.result]), 79, break_on_hyphens=False)
    return f"{head}\n{body}\n"


def load_record(path: Path | str, number: int | None = None, rules: str | None = None) -> Record:
    with Path(path).open("rb") as file:
        return read_record(file.read(MAX_BYTES + 1), number, rules)


def list_games(data: bytes | str) -> list[Listing]:
    return [
        Listing(number, sheet.first.line, described(sheet.tags))
        for number, sheet in enumerate(_sheets(data), start=1)
    ]


def read_record(data: bytes | str, number: int | None = None, rules: str | None = None) -> Record:
    """Read a record, and check every move of it.

    `number` chooses among a file's games, from 1. `rules` serves a record that names none.
    """
    sheet = _chosen(_sheets(data), number)
    tags, line = sheet.tags_by_name(), sheet.main_line()
    notes: list[Remark] = []
    game, closing = play_line(start(tags, rules, notes), line, notes)

    claims = [replace(tag, text=tag.value) for tag in sheet.tags if tag.name == "Result"]
    result = agreed_result(game, [*claims, closing] if closing else claims, notes)
    kept = {
        name: value
        for name, value in described(sheet.tags).items()
        if name not in ("Rules", "Position", "Fen", "Result")
    }
    first_notes = {note.cause: note for note in reversed(notes)}.values()
    return Record(
        game,
        kept | {"Result": result} if result else kept,
        tuple(sorted(first_notes, key=lambda note: (note.line, note.column))),
    )


def _sheets(data: bytes | str) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise RecordError(Remark(Cause.TOO_LARGE, details={"kilobytes": MAX_BYTES // 1000}))
    text = data if isinstance(data, str) else decoded(data)
    if isinstance(data, bytes) and ("\0" in text or text.startswith(("{\\rtf", "%PDF"))):
        raise RecordError(Remark(Cause.NOT_TEXT))
    found = list(tokens(text))
    if isinstance(data, bytes) and _is_garbled(found):
        # A few full-width characters are too little to tell Japanese ANSI from Western.
        with suppress(UnicodeDecodeError):
            if not _is_garbled(japanese := list(tokens(data.decode("cp932")))):
                found = japanese
    return list(sheets(found))


def _is_garbled(found: list[Token]) -> bool:
    return any(token.kind in (Kind.UNKNOWN, Kind.BAD_TAG) for token in found)


def _chosen(found: list[Sheet], number: int | None) -> Sheet:
    if number is None:
        if len(found) > 1:
            raise found[1].first.refusal(Cause.SEVERAL_GAMES, games=len(found))
        return found[0] if found else Sheet()
    if not 1 <= number <= len(found):
        details = {"number": number, "games": len(found)}
        raise RecordError(Remark(Cause.NO_SUCH_GAME, details=details))
    return found[number - 1]


def _escaped(value: str) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", " ".join(value.splitlines()))
