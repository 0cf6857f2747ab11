"""Telling the games of a file apart, and each game's tags from its main line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from engine.records.tokens import Kind, Token
from engine.remarks import Cause

_FAULTS = {Kind.BAD_TAG: Cause.BAD_TAG, Kind.UNCLOSED: Cause.UNCLOSED}
_NAMES_THE_GAME = {"Rules", "Variant"}


@dataclass(slots=True)
class Sheet:
    """One game as written. A fault in it does not stop the file's other games being read."""

    tags: list[Token] = field(default_factory=list)
    body: list[Token] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    @property
    def first(self) -> Token:
        return min(self.tags[:1] + self.body[:1], key=lambda token: (token.line, token.column))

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
    """Tags may also follow their moves, so a new game shows itself by repeating one."""
    sheet = Sheet()
    for are_tags, group in groupby(tokens, lambda token: token.kind is Kind.TAG):
        run = list(group)
        if not are_tags:
            sheet.body += run
            continue
        names = {tag.name for tag in run}
        named_again = names & _NAMES_THE_GAME and sheet.names & _NAMES_THE_GAME
        if named_again or names & sheet.names:
            yield sheet
            sheet = Sheet()
        for tag in run:
            # A game of no moves runs straight into the next one's tags.
            if len(sheet.tags) > 1 and tag.name == sheet.tags[0].name:
                yield sheet
                sheet = Sheet()
            sheet.tags.append(tag)
            sheet.names.add(tag.name)
    if sheet.tags or sheet.body:
        yield sheet
