"""Game records: tags in brackets, then the moves, much as chess has in PGN."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from engine.errors import RecordError, RulesError
from engine.game import Game
from engine.notation import format_position
from engine.position import Side
from engine.records import pairs
from engine.records.moves import MAX_MOVES, play_line
from engine.records.results import RESULTS, UNFINISHED, agreed_result
from engine.records.sheets import Sheet, sheets
from engine.records.tags import described, start
from engine.records.tokens import Kind, tokens
from engine.records.unnamed import is_other_text, possible_rules
from engine.remarks import Cause, Remark
from engine.steps import EndReason
from engine.text import CODE_PAGES, decoded, quoted

__all__ = [
    "MAX_BYTES",
    "MAX_MOVES",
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
    "write_score_sheet",
]

# A player's download from PlayOK reaches 300 kB, and twice that if it is saved as UTF-16.
MAX_BYTES = 1_000_000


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
    _sheet: Sheet = field(compare=False, repr=False)

    def read(self, rules: str | None = None) -> Record:
        """Read this game and check its moves, without going through the whole file again."""
        return _read(self._sheet, rules)

    def summary(self) -> str:
        """Describe the game in one line, for a list to choose from."""
        names = ("Rules", "Event", "Round", "South", "North", "Date", "Result")
        tags = (f"{name} {quoted(self.tags[name])}" for name in names if name in self.tags)
        return f"{self.number:>4}  line {self.line:<5} {'  '.join(tags)}"


def write_record(record: Record) -> str:
    game = record.game
    moves = (f"{number}.{letter}" for number, letter in enumerate(game.moves, start=1))
    return _page(record, {"Rules": str(game.rules), **record.tags}, [*moves, record.result])


def write_score_sheet(record: Record) -> str:
    """Write a game with numbered pits as its players do: `1. 76(10) 98`."""
    game = record.game
    if not game.rules.numbered:
        raise RulesError(f"{game.rules} has no score sheet of its own. Write an ordinary record.")
    theirs = {"South": "White", "North": "Black"}
    tags = {theirs.get(name, name): value for name, value in record.tags.items()}
    tags.pop("Variant", None)
    words = [*_in_pairs(game), record.result]
    if game.outcome and game.outcome.reason is EndReason.NO_MOVE:
        words.append("{zero}")
    return _page(record, {"Variant": str(game.rules).capitalize(), **tags}, words)


def load_record(path: Path | str, number: int | None = None, rules: str | None = None) -> Record:
    with Path(path).open("rb") as file:
        return read_record(file.read(MAX_BYTES + 1), number, rules)


def list_games(data: bytes | str) -> list[Listing]:
    return [
        Listing(number, sheet.first.line, described(sheet.tags), sheet)
        for number, sheet in enumerate(_sheets(data), start=1)
    ]


def read_record(data: bytes | str, number: int | None = None, rules: str | None = None) -> Record:
    """Read a record, and check every move of it.

    `number` chooses among a file's games, from 1. `rules` is used if the record names no game.
    """
    return _read(_chosen(_sheets(data), number), rules)


def _read(sheet: Sheet, rules: str | None) -> Record:
    if not (rules or sheet.tags) and is_other_text(sheet.body):
        raise RecordError(Remark(Cause.NOT_A_RECORD))
    tags, line = sheet.tags_by_name(), sheet.main_line()
    for token in line if sheet.in_code_page else ():
        if token.kind is Kind.UNKNOWN and not token.text.isascii():
            raise token.refusal(Cause.GUESSED_LETTERS)
    if rules or "Rules" in tags or "Variant" in tags:
        return _read_as(sheet, rules)
    read, slips = [], []
    for each in possible_rules(tags, line):
        try:
            read.append(_read_as(sheet, each))
        except RecordError as error:
            slips.append(error)
    if len(read) == 1:
        return read[0]
    if slips and not read:
        # The game that it follows for longest is the one meant.
        raise max(slips, key=lambda error: (error.remark.line, error.remark.column))
    raise RecordError(Remark(Cause.NO_RULES if sheet.tags or sheet.body else Cause.EMPTY))


def _read_as(sheet: Sheet, rules: str | None) -> Record:
    tags, line = sheet.tags_by_name(), sheet.main_line()
    notes: list[Remark] = []
    game, closing = play_line(start(tags, rules, notes), line, notes)

    claims = [replace(tag, text=tag.value) for tag in sheet.tags if tag.name == "Result"]
    result = agreed_result(game, [*claims, closing] if closing else claims, notes)
    if (ending := tags.get("Termination")) and ending.value in set(EndReason) and not game.is_over:
        notes.append(ending.remark(Cause.CUT_SHORT))
    if sheet.in_code_page:
        notes += [t.remark(Cause.GUESSED_LETTERS) for t in sheet.tags if not t.value.isascii()]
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
    text, encoding = (data, None) if isinstance(data, str) else decoded(data)
    if encoding and ("\0" in text or text.startswith(("{\\rtf", "%PDF"))):
        raise RecordError(Remark(Cause.NOT_TEXT))
    return [replace(each, in_code_page=encoding in CODE_PAGES) for each in sheets(tokens(text))]


def _chosen(found: list[Sheet], number: int | None) -> Sheet:
    if number is None:
        if len(found) > 1:
            raise found[1].first.refusal(Cause.SEVERAL_GAMES, games=len(found))
        return found[0] if found else Sheet()
    if not 1 <= number <= len(found):
        details = {"number": number, "games": len(found)}
        raise RecordError(Remark(Cause.NO_SUCH_GAME, details=details))
    return found[number - 1]


def _in_pairs(game: Game) -> Iterator[str]:
    stages = islice(game.history(), 1, None)
    for count, stage in enumerate(stages, start=game.start.turn is Side.NORTH):
        if count % 2 == 0:
            yield f"{count // 2 + 1}."
        elif len(stage.moves) == 1:
            yield "1..."
        yield pairs.written(stage)


def _page(record: Record, tags: dict[str, str], words: list[str]) -> str:
    game = record.game
    tags = tags | {"Result": record.result}
    if game.start != game.rules.start:
        tags["Position"] = format_position(game.start)
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    body = textwrap.fill(" ".join(words), 79, break_on_hyphens=False)
    return f"{head}\n{body}\n"


def _escaped(value: str) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", " ".join(value.splitlines()))
