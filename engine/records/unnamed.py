"""Which games a record can be, when it names none."""

from collections.abc import Mapping
from contextlib import suppress

from engine.errors import PositionError
from engine.game import fitting_games
from engine.records.pairs import is_pair
from engine.records.tokens import PITS, Kind, Token
from engine.variants import VARIANTS, parse_rules

_GAMES = [parse_rules(name) for name in VARIANTS]
# What the games that do not number their pits can also write, with pits counted right round.
_SHARED_WIDTH = max(rules.pits for rules in _GAMES if not rules.numbered)
_SHARED_NUMBER = 2 * _SHARED_WIDTH + 1


def is_other_text(body: list[Token]) -> bool:
    """Say whether a text with no tags has more other writing than moves, side lines apart."""
    moves = other = depth = 0
    for token in body:
        if token.kind is Kind.BAD_TAG:
            return False
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if depth > 0:
            continue
        if token.kind is Kind.UNKNOWN or (token.value.isdecimal() and len(token.value) > 2):
            other += len(token.value)
        elif token.kind in (*PITS, Kind.NUMBERS, Kind.RESULT):
            moves += len(token.value)
    return bool(body) and moves <= other


def possible_rules(tags: Mapping[str, Token], line: list[Token]) -> list[str]:
    """List the games that the record points to, or none if nothing in it narrows the choice."""
    for name in ("Position", "Fen"):
        with suppress(PositionError):
            if name in tags and len(games := fitting_games(tags[name].value)) == 1:
                return [str(games[0].rules)]
    in_pairs = _in_pairs(line)
    no_moves = all(token.kind is Kind.RESULT for token in line)
    if "Site" in tags and "playok" in tags["Site"].value.lower() and (in_pairs or no_moves):
        return ["togyzkumalak"]
    if in_pairs:
        return [str(rules) for rules in _GAMES if rules.numbered]
    width = _width_used(line)
    return [str(rules) for rules in _GAMES if _SHARED_WIDTH < width <= rules.pits]


def _in_pairs(line: list[Token]) -> bool:
    numbers = [token for token in line if token.kind is Kind.NUMBERS]
    pairs = [token for token in numbers if is_pair(token) and token.value.isdecimal()]
    if len(pairs) <= sum(token.kind in PITS for token in line):
        return False
    # Counted right round, a game begins with one of South's pits, and those have one digit.
    high = sum(int(token.value) > _SHARED_NUMBER for token in pairs)
    return numbers[0] is pairs[0] or 3 * high >= len(numbers)


def _width_used(line: list[Token]) -> int:
    if any(token.kind is Kind.UNKNOWN for token in line):
        return 0
    names = "".join(token.value.lower() for token in line if token.kind in PITS)
    return max((ord(char) - ord("a") + 1 for char in names if char not in "x12-"), default=0)
