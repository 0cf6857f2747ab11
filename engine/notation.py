"""Positions as text."""

import re

from engine.errors import Flaw, PositionError, quoted
from engine.position import Position, Side
from engine.rules import Rules
from engine.text import normalised

MAX_SEEDS = 200
MAX_LENGTH = 300

_TURNS = {"s": Side.SOUTH, "n": Side.NORTH, "-": None}
_TURN_LETTERS = {side: letter for letter, side in _TURNS.items()}
_ROW = r"(?:x|\d+\*?)(?:,(?:x|\d+\*?))*"
_POSITION = re.compile(rf"({_ROW})/({_ROW}) (\d+)[-–](\d+) ([sn-])(?: r(\d+))?", re.ASCII)


def format_position(position: Position) -> str:
    def cell(pit: int) -> str:
        if pit in position.closed:
            return "x"
        return f"{position.pits[pit]}{'*' if pit in position.marked else ''}"

    rows = "/".join(",".join(map(cell, position.row(side))) for side in Side)
    south, north = position.stores
    text = f"{rows} {south}-{north} {_TURN_LETTERS[position.turn]}"
    return f"{text} r{position.round}" if position.round > 1 else text


def parse_position(text: str, rules: Rules) -> Position:
    """Read a position, and refuse one that cannot stand under `rules`."""
    tidy = re.sub(r" ?([,/]) ?", r"\1", normalised(text).lower()) if len(text) <= MAX_LENGTH else ""
    found = _POSITION.fullmatch(tidy)
    if not found:
        example = format_position(rules.start)
        raise PositionError(f"{quoted(text)} is not a position. Write it like '{example}'.")
    south, north = found[1].split(","), found[2].split(",")
    if not len(south) == len(north) == rules.pits:
        raise PositionError(
            f"{rules} has {rules.pits} pits a side, but the rows have {len(south)} and "
            f"{len(north)}.",
            Flaw.WIDTH,
        )
    cells = south + north
    position = Position(
        pits=tuple(0 if cell == "x" else int(cell.rstrip("*")) for cell in cells),
        stores=(int(found[3]), int(found[4])),
        turn=_TURNS[found[5]],
        closed=frozenset(pit for pit, cell in enumerate(cells) if cell == "x"),
        marked=frozenset(pit for pit, cell in enumerate(cells) if cell.endswith("*")),
        round=int(found[6] or 1),
    )
    _check(position, rules)
    return position


def _check(position: Position, rules: Rules) -> None:
    total, own_total = sum(position.places), sum(rules.start.pits)
    marks = position.closed or position.marked
    if total > MAX_SEEDS:
        raise PositionError(
            f"A position holds at most {MAX_SEEDS} seeds, not {total}.", Flaw.TOO_MANY_SEEDS
        )
    if rules.rounds > 1 and total != own_total:
        raise PositionError(
            f"Over several rounds {rules} needs exactly {own_total} seeds, not {total}.",
            Flaw.WRONG_TOTAL,
        )
    if not 1 <= position.round <= rules.rounds:
        raise PositionError(
            f"{rules} has no round {position.round}: its last is {rules.rounds}.", Flaw.ROUNDS
        )
    if marks and rules.rounds == 1:
        raise PositionError(
            f"Closed and marked pits need a game of several rounds, and {rules} has one.",
            Flaw.ROUNDS,
        )
    if position.turn is None:
        if any(position.pits) or marks or position.round > 1:
            raise PositionError(
                "A finished position has every pit at 0, no marks and no round. "
                "Write s or n for the side to move.",
                Flaw.UNSWEPT,
            )
    elif not rules.legal_pits(position) or rules.ending(position, True):
        raise PositionError(
            f"Under {rules}, {position.turn.name.title()} would not get to move in this position. "
            "Give one that is still in play, or sweep it and end it with '-'.",
            Flaw.ENDED,
        )
