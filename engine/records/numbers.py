"""Move numbers, and telling those without a dot from pits and from the ranks of squares."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.position import Side
from engine.records.tokens import PITS, Kind, Token
from engine.remarks import Cause, Remark

_RANKS = {"1": Side.SOUTH, "2": Side.NORTH}


def without_false_squares(line: list[Token], turn: Side | None) -> list[Token]:
    """Refuse `f1 a2`, which is Ff as squares but Fa as letters, and take `C1F2b` apart."""
    letters = sum(token.kind is Kind.LETTER for token in line)
    ranks = [number for number in _attached(line) if _digits(number) in _RANKS]
    if bare := next((rank for rank in ranks if rank.kind is Kind.NUMBERS), None):
        has_squares = any(token.kind is Kind.SQUARES for token in line)
        if len(ranks) == letters and (has_squares or _RANKS[_digits(ranks[0])] is turn):
            move = sum(token.kind in PITS for token in line[: line.index(bare)]) + 1
            raise bare.refusal(Cause.NOT_A_MOVE, move=move)
    if any(_is_run_together(a) and b.kind is Kind.LETTER for a, b in _touching(line)):
        return [part for token in line for part in _apart(token)]
    return line


def check_move_numbers(
    line: list[Token], move_kinds: tuple[Kind, ...], from_the_start: bool
) -> Iterator[Remark]:
    """They may count moves, turns or pairs of turns, so each rises by at most the moves between."""
    last, since = (1 if from_the_start else None), 0
    is_first, after_bare = True, False
    has_moves = any(token.kind in move_kinds for token in line)
    has_squares = any(token.kind is Kind.SQUARES for token in line)
    suffixes = _suffixes(line)
    for token, following in zip(line, [*line[1:], None], strict=False):
        if token.kind in move_kinds:
            since += 1
        elif token.kind in (Kind.LABEL, Kind.NUMBERS):
            number = int(_digits(token) or unicodedata.numeric(token.value))
            resumes = is_first or token.value.endswith(("..", "…", "‥"))
            fits = last is None or last + (not resumes) <= number <= last + max(since, not is_first)
            leads = following is not None and following.kind in PITS
            # With no dot after it, a number may well be meant as a pit or a rank.
            if token.kind is Kind.NUMBERS and not (fits and leads):
                ends_the_count = after_bare and fits and following is None
                repeats_or_is_zero = leads and (number == 0 or (after_bare and number == last))
                if has_squares or not (ends_the_count or repeats_or_is_zero or token in suffixes):
                    raise token.refusal(Cause.STRAY_NUMBER)
            if not fits:
                if not has_moves:
                    raise token.refusal(Cause.STRAY_NUMBER)
                yield token.remark(Cause.ODD_NUMBER)
            last, since, is_first, after_bare = number, 0, False, token.kind is Kind.NUMBERS


def _suffixes(line: list[Token]) -> set[Token]:
    """The numbers of `C4 F5`. Where half or more are ranks, the rest may be slips in squares."""
    numbers = [number for number in _attached(line) if number.value.isdecimal()]
    ranks = sum(number.value in _RANKS for number in numbers)
    return set(numbers) if 2 * ranks < len(numbers) else set()


def _attached(line: list[Token]) -> list[Token]:
    """The numbers that are written straight after a letter."""
    return [b for a, b in _touching(line) if a.kind is Kind.LETTER and _digits(b)]


def _touching(line: list[Token]) -> Iterator[tuple[Token, Token]]:
    for a, b in pairwise(line):
        if (a.line, a.column + len(a.text)) == (b.line, b.column):
            yield a, b


def _digits(token: Token) -> str:
    found = re.match(r"\d+", token.value)
    return found[0] if found else ""


def _is_run_together(token: Token) -> bool:
    return token.kind is Kind.SQUARES and len(token.value) == len("f1c2")


def _apart(token: Token) -> Iterator[Token]:
    if not _is_run_together(token):
        yield token
        return
    for at, char in enumerate(token.value):
        kind = Kind.NUMBERS if char in _RANKS else Kind.LETTER
        yield replace(token, kind=kind, text=token.text[at], value=char, column=token.column + at)
