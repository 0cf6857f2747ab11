"""Positions as text."""

import re
from dataclasses import replace

from engine.errors import Flaw, PositionError, RulesError
from engine.position import Position, Side
from engine.rules import Rules
from engine.text import normalised, quoted
from engine.variants import parse_rules

MAX_SEEDS = 200
MAX_LENGTH = 300

_TURNS = {"s": Side.SOUTH, "n": Side.NORTH, "-": None}
_TURN_LETTERS = {side: letter for letter, side in _TURNS.items()}
_ROW = r"(?:[xt]|\d+\*?)(?:,(?:[xt]|\d+\*?))*"
_POSITION = re.compile(rf"({_ROW})/({_ROW}) (\d+)[-–](\d+) ([sn-])(?: r(\d+))?", re.ASCII)
_NAMED = re.compile(r"([a-z][a-z -]*[a-z](?: ?: ?[a-z]\S*)?):? ([\dxt].*)")
# The forms of two Oware programs.
_AUALE = re.compile(r"((?:\d+-){14})([sn])", re.ASCII)
_RUNS = r"(?:\d*s|[1-6])(?:,(?:\d*s|[1-6]))*"
_PLAYSTRATEGY = re.compile(rf"({_RUNS})/({_RUNS}) (\d+) (\d+) ([sn])(?: \d+)?", re.ASCII)


def format_position(position: Position) -> str:
    def cell(pit: int) -> str:
        if pit in position.closed:
            return "x"
        if pit in position.tuzdyks:
            return "t"
        return f"{position.pits[pit]}{'*' if pit in position.marked else ''}"

    rows = "/".join(",".join(map(cell, position.row(side))) for side in Side)
    south, north = position.stores
    text = f"{rows} {south}-{north} {_TURN_LETTERS[position.turn]}"
    return f"{text} r{position.round}" if position.round > 1 else text


def named_rules(text: str) -> str | None:
    """The rules string of the game that a position names, or that its form belongs to."""
    name, bare = _name_and_position(text)
    return name or ("oware" if _in_our_form(bare) != bare else None)


def parse_position(text: str, rules: Rules) -> Position:
    """Read a position, and refuse one that cannot stand under `rules`."""
    name, bare = _name_and_position(text)
    if name and name != str(rules):
        raise PositionError(
            f"The position is from {name}, not {rules}. Choose that game, or take its name off.",
            Flaw.OTHER_GAME,
        )
    found = _POSITION.fullmatch(_in_our_form(bare))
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
        pits=tuple(0 if cell in ("x", "t") else int(cell.rstrip("*")) for cell in cells),
        stores=(int(found[3]), int(found[4])),
        turn=_TURNS[found[5]],
        closed=frozenset(pit for pit, cell in enumerate(cells) if cell == "x"),
        marked=frozenset(pit for pit, cell in enumerate(cells) if cell.endswith("*")),
        round=int(found[6] or 1),
        tuzdyks=frozenset(pit for pit, cell in enumerate(cells) if cell == "t"),
    )
    _check_tuzdyks(position, rules)
    _check(position, rules)
    return position


def _name_and_position(text: str) -> tuple[str | None, str]:
    if len(text) > MAX_LENGTH:
        return None, ""
    tidy = re.sub(r" ?([,/=]) ?", r"\1", normalised(text).lower()).strip("` ")
    named = _NAMED.fullmatch(tidy)
    if not named:
        return None, tidy
    try:
        return str(parse_rules(named[1])), named[2]
    except RulesError as error:
        raise PositionError(f"{quoted(text)} is not a position. {error}") from error


def _in_our_form(text: str) -> str:
    if found := _AUALE.fullmatch(text):
        *pits, south_store, north_store = found[1].split("-")[:-1]
        south, north, turn = pits[:6], pits[6:], found[2]
    elif (found := _PLAYSTRATEGY.fullmatch(text)) and "s" in found[1] + found[2]:
        south, north = _spread(found[2]), _spread(found[1])[::-1]
        south_store, north_store, turn = found[3], found[4], found[5]
    else:
        return text
    return f"{','.join(south)}/{','.join(north)} {south_store}-{north_store} {turn}"


def _spread(row: str) -> list[str]:
    """`4s` is a pit of four seeds, `s` a pit of one, and `4` four empty pits."""
    runs = ([run[:-1] or "1"] if run.endswith("s") else ["0"] * int(run) for run in row.split(","))
    return [pit for run in runs for pit in run]


def _check_tuzdyks(position: Position, rules: Rules) -> None:
    if position.tuzdyks and not rules.has_tuzdyks:
        raise PositionError(f"{rules} has no tuzdyks. Write a number in place of t.", Flaw.TUZDYK)
    for pit in position.tuzdyks:
        if not replace(position, tuzdyks=position.tuzdyks - {pit}).may_claim(pit):
            raise PositionError(
                "A row has one tuzdyk at most, never in its last pit, and the two tuzdyks "
                "cannot have the same number. Move a t, or write 0 for it.",
                Flaw.TUZDYK,
            )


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
        if any(position.pits) or marks or position.tuzdyks or position.round > 1:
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
