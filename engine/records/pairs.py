"""Moves where players number the pits: `76(10)` is the pit, the landing pit and the new total."""

import re
from dataclasses import replace

from engine.game import Game
from engine.records.tokens import PITS, Kind, Token
from engine.remarks import Cause
from engine.steps import Capture, Move, NewTuzdyk, Sweep

# With no extra moves in these games, 7-6 can only be one move.
_PAIR = re.compile(r"\d-?\d")


def in_digits(line: list[Token]) -> bool:
    """Whether the moves are digits. A letter among many pairs is a slip, and not the notation."""
    letters = sum(token.kind in PITS for token in line)
    return not letters or letters < sum(map(is_pair, line)) - 1


def is_pair(token: Token) -> bool:
    return token.kind is Kind.NUMBERS and bool(_PAIR.fullmatch(token.value))


def with_labels(line: list[Token]) -> list[Token]:
    """Mark the move numbers of a sheet that is typed as a table, with no dots."""
    numbers = [token for token in line if token.kind in (Kind.NUMBERS, Kind.LABEL)]
    first = [token.value for token in numbers[:3]]
    if len(first) < 2 or first[0] != "1" or not is_pair(numbers[1]):
        return line
    labels = numbers[:: 2 if first[2:] == ["2"] else 3]
    for count, label in enumerate(labels, start=1):
        if label.kind is Kind.NUMBERS and label.value != str(count):
            raise label.refusal(Cause.ODD_NUMBER)
    found = set(labels)
    return [replace(token, kind=Kind.LABEL) if token in found else token for token in line]


def pit_index(token: Token, width: int, has_pairs: bool) -> int:
    """The pit played, from 0. A lone digit is a move only in a record that has no pairs."""
    is_whole = is_pair(token) if has_pairs else len(token.value) == 1
    if not is_whole or not all(1 <= int(digit) <= width for digit in token.value.replace("-", "")):
        raise token.refusal(Cause.NOT_A_PAIR, pits=width)
    return int(token.value[0]) - 1


def check_landing(token: Token, after: Game) -> None:
    move = _last(after)
    if is_pair(token) and int(token.value[-1]) != move.landing % after.rules.pits + 1:
        raise token.refusal(Cause.WRONG_LANDING, played=_pair(move))
    if token.kind is Kind.SQUARES and token.value[-2:].lower() != _square(move, move.landing):
        played = _square(move, move.pit) + _square(move, move.landing)
        raise token.refusal(Cause.WRONG_LANDING, played=played)


def check_mark(token: Token, after: Game) -> None:
    """Hold a total or a tuzdyk's X against the move that it follows."""
    move = _last(after)
    if token.kind is Kind.TUZDYK:
        if not move.all(NewTuzdyk):
            raise token.refusal(Cause.NO_TUZDYK)
    # Writers differ on whether the last total counts the sweep.
    elif int(token.value.strip("( )")) not in (_total(after), after.position.stores[move.side]):
        raise token.refusal(Cause.WRONG_TOTAL, total=_total(after))


def written(after: Game) -> str:
    """The last move of a game, as its players write it."""
    move = _last(after)
    if move.all(NewTuzdyk):
        return f"{_pair(move)}X"
    return f"{_pair(move)}({_total(after)})" if move.all(Capture) else _pair(move)


def _last(game: Game) -> Move:
    assert game.last_move
    return game.last_move


def _pair(move: Move) -> str:
    return "".join(str(pit % move.before.width + 1) for pit in (move.pit, move.landing))


def _square(move: Move, pit: int) -> str:
    board = move.before
    return f"{board.letter(min(pit, board.opposite(pit))).lower()}{board.owner(pit) + 1}"


def _total(after: Game) -> int:
    """The mover's store before any sweep."""
    move = _last(after)
    swept = sum(step.seeds for step in move.all(Sweep) if step.side is move.side)
    return after.position.stores[move.side] - swept
