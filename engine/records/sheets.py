"""Telling the games of a file apart, and each game's tags from its main line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from engine.records.tokens import Kind, Token
from engine.remarks import Cause

_FAULTS = {Kind.BAD_TAG: Cause.BAD_TAG, Kind.UNCLOSED: Cause.UNCLOSED}
_NAMES_THE_GAME = {"Rules", "Variant"}
_HEADINGS = {*_NAMES_THE_GAME, "Event", "Round", "South", "North", "White", "Black", "P1", "P2"}


@dataclass(slots=True)
class Sheet:
    """One game as written. A fault in it does not stop the file's other games being read."""

    tags: list[Token] = field(default_factory=list)
    body: list[Token] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    # A file does not say which code page it is in, so letters beyond ASCII are then a guess.
    in_code_page: bool = False

    @property
    def first(self) -> Token:
        return min(self.tags[:1] + self.body[:1], key=lambda token: (token.line, token.column))

    def has_any(self, tags: list[Token]) -> bool:
        names = {tag.name for tag in tags}
        return bool(
            names & self.names or (names & _NAMES_THE_GAME and self.names & _NAMES_THE_GAME)
        )

    def tags_by_name(self) -> dict[str, Token]:
        found: dict[str, Token] = {}
        for tag in self.tags:
            if found.setdefault(tag.name, tag) is not tag:
                raise tag.refusal(Cause.REPEATED_TAG)
        return found

    def main_line(self) -> list[Token]:
        line: list[Token] = []
        opened: list[Token] = []
        for token in self.body:
            if token.kind in _FAULTS:
                raise token.refusal(_FAULTS[token.kind])
            if token.kind in (Kind.OPEN, Kind.TOTAL) and not line:
                raise token.refusal(Cause.EARLY_SIDE_LINE)
            if token.kind is Kind.OPEN:
                opened.append(token)
            elif opened:
                if token.value == ")":
                    opened.pop()
            elif token.kind is not Kind.CLOSE:
                line.append(token)
            elif token.value == ")" and line and line[-1].value.rstrip(".").isdecimal():
                line[-1] = replace(line[-1], kind=Kind.LABEL, value=line[-1].value + ")")
            else:
                raise token.refusal(Cause.STRAY_BRACKET)
        if opened:
            raise opened[0].refusal(Cause.UNCLOSED)
        return line


def sheets(tokens: Iterable[Token]) -> Iterator[Sheet]:
    """Split a file into games. A game's tags may come before its moves, after them, or both."""
    runs = [list(run) for _are_tags, run in groupby(tokens, _is_tag)]
    sheet, tags_close = Sheet(), _have_tags_last(runs)
    for run in runs:
        if not _is_tag(run[0]):
            if tags_close and sheet.tags:
                yield sheet
                sheet = Sheet()
            sheet.body += run
            continue
        heads_more_moves = run is not runs[-1] and any(tag.name in _HEADINGS for tag in run)
        if sheet.has_any(run) or (sheet.tags and heads_more_moves):
            yield sheet
            sheet = Sheet()
        for block in _blocks(run):
            # A game of no moves runs straight into the next one's tags.
            if len(block) > 1 and sheet.has_any(block):
                yield sheet
                sheet = Sheet()
            for tag in block:
                if len(sheet.tags) > 1 and tag.name == sheet.tags[0].name:
                    yield sheet
                    sheet = Sheet()
                sheet.tags.append(tag)
                sheet.names.add(tag.name)
    if sheet.tags or sheet.body:
        yield sheet


def _is_tag(token: Token) -> bool:
    return token.kind is Kind.TAG


def _have_tags_last(runs: list[list[Token]]) -> bool:
    """Whether the file begins with moves, and not with a title, and ends with tags."""
    is_moves = runs and all(token.kind not in (Kind.TAG, Kind.UNKNOWN) for token in runs[0])
    return bool(is_moves) and _is_tag(runs[-1][0])


def _blocks(tags: list[Token]) -> Iterator[list[Token]]:
    """Split a run of tags at its blank lines."""
    starts = [at for at, tag in enumerate(tags) if not at or tag.line > tags[at - 1].line + 1]
    return (tags[start:end] for start, end in pairwise([*starts, len(tags)]))
