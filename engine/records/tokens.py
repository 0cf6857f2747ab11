"""Cutting a record into tokens. Every character goes into one, so none is skipped unseen."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_lowercase

from engine.errors import RecordError
from engine.remarks import Cause, Remark
from engine.text import narrowed
from engine.variants import every_rules, parse_rules


class Kind(Enum):
    TAG = auto()
    BAD_TAG = auto()
    COMMENT = auto()
    UNCLOSED = auto()
    SEMICOLON = auto()
    TOTAL = auto()
    TUZDYK = auto()
    OPEN = auto()
    CLOSE = auto()
    RESULT = auto()
    SQUARES = auto()
    LABEL = auto()
    NUMBERS = auto()
    LETTER = auto()
    CAPTURE = auto()
    GLYPH = auto()
    GAP = auto()
    UNKNOWN = auto()


PITS = (Kind.LETTER, Kind.SQUARES)


@dataclass(frozen=True, slots=True)
class Token:
    """`text` is as written, and `value` has its width and dashes evened out. A tag has a `name`."""

    kind: Kind
    text: str
    value: str
    line: int
    column: int
    name: str = ""

    def remark(self, cause: Cause, **details: object) -> Remark:
        return Remark(cause, self.line, self.column, self.text, details)

    def refusal(self, cause: Cause, **details: object) -> RecordError:
        return RecordError(self.remark(cause, **details))


_WIDEST = max(parse_rules(rules).pits for rules in every_rules())
_PIT, _NO_PIT = f"[{ascii_lowercase[:_WIDEST]}]", f"[{ascii_lowercase[_WIDEST:]}]"
HALF = "(?:1/2|½|0[.,]5)"
_TO = " ?[-:] ?"
# The first that matches is taken.
_PATTERNS = {
    Kind.BAD_TAG: r"\[.*",
    Kind.COMMENT: r"\{[^{}]*\}|^ *[;%#].*",
    Kind.UNCLOSED: r"\{",
    Kind.SEMICOLON: r";.*",
    Kind.TOTAL: r"\( *\d{1,3} *\)",
    # The second is Cyrillic. In ANSI it is the same byte as õ, and × is the same as Ч.
    Kind.TUZDYK: r"[x\u0445×õЧ](?![^\W\d])",
    Kind.OPEN: r"\(",
    Kind.CLOSE: r"[)}\]]",
    Kind.RESULT: rf"(?:1{_TO}0|0{_TO}1|{HALF}{_TO}{HALF})(?![\d-])|\*",
    Kind.SQUARES: rf"{_PIT}[12][-x]?{_PIT}[12](?!\d)",
    Kind.LABEL: r"\d{1,4} ?[.:…‥][.…‥]*|[①-⒛㉑-㉟㊱-㊿]",
    Kind.NUMBERS: r"(?<!\d)\d{1,4}(?:-\d{1,4})*(?!\d)",
    Kind.LETTER: rf"{_PIT}(?![a-z]{{0,20}}{_NO_PIT})",
    Kind.CAPTURE: r"\+\d{1,3}(?!\d)",
    # A ? that stands alone may be a forgotten move.
    Kind.GLYPH: r"\$\d+|[!?]{2}|(?<=\S)[?#]|[!‼⁇⁈⁉±∓⩲⩱∞□]|[-=]/?\+|\+/?[-=]|[+=]",
    Kind.GAP: rf" +|[\n,.:…‥]|-(?= ?{_PIT})",
    Kind.UNKNOWN: r"\w+|.",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()),
    re.IGNORECASE | re.MULTILINE,
)
# PGN's own quoting first; then quotes as word processors write them, or left unescaped.
# The latter may hold "] themselves, so they run on to the last one before a tag or a comment.
_TAG = re.compile(
    r"""[\[［] \s* (\w+) \s*
    (?: " ((?:\\.|[^"\\\n])*+) " \s* [\]］]
      | ["“”„＂] ( .*? (?= ["“”＂] \s* [\]］] ) (?: [^\n\[［{;]* (?= ["”＂] [\]］] ) )? )
        ["“”＂] \s* [\]］] )""",
    re.VERBOSE,
)
_FOLDS = {"、": ",", "。": ".", "⁄": "/"} | dict.fromkeys("‐‑‒–—−ー", "-")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
_PLAYED = {Kind.LETTER, Kind.SQUARES, Kind.NUMBERS, Kind.RESULT}


def tokens(text: str) -> Iterator[Token]:
    """Cut a text into tokens, and yield all but the comments and the gaps."""
    text = "\n".join(text.lstrip("\ufeff").splitlines())
    # Character for character, so that a place in one is the same place in the other.
    folded = text.translate({ord(char): _fold(char) for char in set(text)})
    at, line, line_start = 0, 1, 0
    semicolons_separate = False
    while at < len(text):
        name = ""
        if tag := _TAG.match(text, at):
            kind, end = Kind.TAG, tag.end()
            name = narrowed(tag[1]).capitalize()
            value = re.sub(r'\\([\\"])', r"\1", tag[2] or tag[3] or "")
        elif semicolons_separate and folded[at] == ";" and at > line_start:
            kind, end = Kind.GAP, at + 1
        else:
            found = _TOKEN.match(folded, at)
            assert found and found.lastgroup
            kind, end, value = Kind[found.lastgroup], found.end(), found[0]
            if kind is Kind.SEMICOLON and (kind := _semicolon(value)) is Kind.GAP:
                end, semicolons_separate = at + 1, True
        if kind not in (Kind.GAP, Kind.COMMENT):
            yield Token(kind, text[at:end], value, line, at - line_start + 1, name)
        if breaks := text.count("\n", at, end):
            line, line_start = line + breaks, text.rindex("\n", at, end) + 1
            semicolons_separate = False
        at = end


def _fold(char: str) -> str:
    if char != "\n" and (char.isspace() or char in _INVISIBLE):
        return " "
    narrow = unicodedata.normalize("NFKC", char)
    return _FOLDS.get(narrow, narrow) if len(narrow) == 1 else char


def _semicolon(rest_of_line: str) -> Kind:
    """In PGN a semicolon begins a comment, but people also write `C; F; b`."""
    clause, another, _ = re.sub(r"\{[^{}]*\}", " ", rest_of_line[1:]).partition(";")
    found = list(_TOKEN.finditer(clause))
    is_prose = any(each.lastgroup == "UNKNOWN" and not each[0].isdecimal() for each in found)
    if is_prose or not any(Kind[each.lastgroup or ""] in _PLAYED for each in found):
        return Kind.COMMENT
    upper = _PIT.upper()
    may_be_a_word = re.search(rf"\b(?:{upper}?{_PIT}{{2,}}|{upper}{_PIT}|{upper}{{3,}})\b", clause)
    return Kind.SEMICOLON if may_be_a_word and not another else Kind.GAP
