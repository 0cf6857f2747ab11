"""The two commands that carry a game: `position` and `go`."""

from dataclasses import dataclass

from engine.errors import MancalaError
from engine.game import Game, new_game
from engine.notation import format_position
from engine.position import Side
from engine.text import quoted

NO_MOVE = "0000"
# What Aalina takes when it is given no time.
_DEFAULT_SECONDS = 3.6
_MOVES_AHEAD = 30
_CLOCKS = {Side.SOUTH: ("wtime", "winc"), Side.NORTH: ("btime", "binc")}
_NUMBERED = ("movetime", "depth", "movestogo", "wtime", "btime", "winc", "binc")
_MOST_DIGITS = 19


class ProtocolError(MancalaError):
    """A command is malformed."""


@dataclass(frozen=True, slots=True)
class Limits:
    """An `open_ended` search goes on until it is told otherwise. `seconds` count from then."""

    seconds: float
    depth: int | None = None
    open_ended: bool = False
    ignored: tuple[str, ...] = ()


def write_position(game: Game) -> str:
    start = "startpos" if game.start == game.rules.start else f"fen {_fen(game)}"
    return f"position {start} moves {game.moves}" if game.moves else f"position {start}"


def read_position(words: list[str], rules: str) -> Game:
    """`words` are those after `position`."""
    cut = words.index("moves") if "moves" in words else len(words)
    match words[:cut]:
        case ["startpos"]:
            game = new_game(rules)
        case ["fen", *fen]:
            game = new_game(rules, " ".join(fen))
        case _:
            raise ProtocolError("Write 'position startpos' or 'position fen POSITION'.")
    for number, move in enumerate("".join(words[cut + 1 :]), start=1):
        if fault := why_illegal(game, move):
            raise ProtocolError(f"Move {number} is illegal: {fault}.")
        game = game.play(move)
    return game


def why_illegal(game: Game, move: str) -> str | None:
    """Case counts here, since the wrong one shows that the sender thinks it the other's turn."""
    if move in game.legal_moves():
        return None
    if game.turn is None:
        return f"{quoted(move)} comes after the end of the game"
    return (
        f"{quoted(move)} is not among {game.turn.name.title()}'s moves "
        f"({', '.join(game.legal_moves())}) in {game.named_notation()}"
    )


def read_go(words: list[str], mover: Side) -> Limits:
    """`words` are those after `go`."""
    numbers, others, rest = {}, [], iter(words)
    for word in rest:
        if word in _NUMBERED:
            numbers[word] = _number(word, next(rest, ""))
        else:
            others.append(word)
    ignored = tuple(word for word in others if word not in ("infinite", "ponder"))
    return Limits(
        _seconds(numbers, mover), numbers.get("depth"), len(others) > len(ignored), ignored
    )


def _number(name: str, text: str) -> int:
    # A clock that has run out may be sent as less than nothing.
    digits = text.removeprefix("-")
    if not digits.isdecimal() or len(digits) > _MOST_DIGITS:
        raise ProtocolError(f"{name} needs a whole number after it, not {quoted(text)}.")
    return max(0, int(text))


def _seconds(numbers: dict[str, int], mover: Side) -> float:
    clock, increment = _CLOCKS[mover]
    allowed: list[float] = [numbers["movetime"]] if "movetime" in numbers else []
    if clock in numbers:
        moves = min(numbers.get("movestogo") or _MOVES_AHEAD, _MOVES_AHEAD)
        allowed += [numbers[clock] / moves + numbers.get(increment, 0), numbers[clock] / 2]
    return min(allowed) / 1000 if allowed else _DEFAULT_SECONDS


def _fen(game: Game) -> str:
    """Oware has Aalina's form. It has no room for what the other games keep, so they have ours."""
    start = game.start
    if game.rules.name != "oware" or start.turn is None:
        return format_position(start)
    return "-".join([*map(str, start.places), start.turn.name[0]])
