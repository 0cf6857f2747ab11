"""The computer player. numba is loaded by the first search that needs it, not by this import."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter

from engine.errors import GameOverError
from engine.game import Game
from engine.search import book, levels
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.levels import LEVELS
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.search.results import Analysis, Line, Progress, SearchError
from engine.search.thinking import think
from engine.text import quoted

__all__ = [
    "LEVELS",
    "Analysis",
    "Line",
    "Progress",
    "SearchError",
    "analyse",
    "best_line",
    "choose_move",
    "choose_turn",
    "configure",
    "fallbacks",
    "find_line",
    "rate_moves",
    "rate_positions",
]

_ENDGAME_MB = 90
_MOST_TIME_TO_STOP = 0.1
# A shorter search would spend its time starting and stopping.
_LEAST_SECONDS = 0.002
_REPEATABLE_DEPTH, _REPEATABLE_PLAIN_DEPTH = 10, 3

_loader = Loader(None, _ENDGAME_MB, wait=True)


def configure(
    *, cache: Path | None = None, endgame_mb: int = _ENDGAME_MB, wait: bool = True
) -> None:
    """Set up this process.

    `cache` holds the compiled code and Kalah's endgame tables, each of at most `endgame_mb`.
    With `wait`, a search first waits for them to be made. Without, it makes do until they are.
    """
    global _loader
    if not isinstance(endgame_mb, int) or endgame_mb < 0:
        raise SearchError(
            f"An endgame table cannot take {quoted(str(endgame_mb))} MB. "
            "Give a whole number, or 0 for no table."
        )
    _loader = Loader(None if cache is None else Path(cache).absolute(), endgame_mb, wait)


def use(loader: Loader) -> None:
    """Set up this process with a loader of its own, for limits that `configure` does not offer."""
    global _loader
    _loader = loader


def analyse(
    game: Game, seconds: float | None = 2, *, progress: Callable[[Progress], None] | None = None
) -> Analysis:
    """The best move found in `seconds`, or with None, once it is proven.

    `progress` is called on the caller's thread about four times a second.
    """
    deadline = _deadline(game, seconds)
    return think(_loader, Choice(game, [game.legal_moves()]), deadline, progress=progress)[0]


def rate_moves(game: Game, seconds: float | None = 2) -> list[Analysis]:
    """Every legal move with its own margin, best first, in `seconds` altogether."""
    deadline = _deadline(game, seconds)
    return think(_loader, _each_move(game), deadline)


def rate_repeatably(game: Game) -> list[Analysis]:
    """Rate every legal move to a fixed depth, so that a busy machine gives the same answer.

    Without the compiled search it looks less far ahead.
    """
    with _loader.searcher(game.rules, _deadline(game, levels.TURN_SECONDS), fresh=True) as searcher:
        is_plain = isinstance(searcher, PlainSearcher)
        depth = _REPEATABLE_PLAIN_DEPTH if is_plain else _REPEATABLE_DEPTH
        return Deepening(searcher, _each_move(game)).run(depth=depth)


def rate_positions(games: Sequence[Game], seconds: float = 3) -> list[list[Analysis]]:
    """`rate_moves` for each game in turn, in `seconds` altogether however many there are.

    Time that one leaves goes to the rest. If there is too little to search them all, evenly spaced
    ones are searched, and the others are rated by the stores after each move.
    """
    if not games:
        return []
    deadline = _deadline(games[0], seconds)
    for game in games:
        _check(game)
    # What cannot be cut short comes first.
    choices = [_each_move(game) for game in games]
    began = perf_counter()
    for done, choice in enumerate(choices):
        now = perf_counter()
        on_schedule = began + (deadline - began) * (done + 1) / len(choices)
        until = max(on_schedule, now + (deadline - now) / (len(choices) - done))
        if until - now >= _LEAST_SECONDS:
            think(_loader, choice, until)
        else:
            book.apply(choice)
    return [choice.verdicts() for choice in choices]


def best_line(game: Game, move: str | None = None, seconds: float = 1, length: int = 8) -> str:
    """The letters of best play by both sides, beginning with `move` if one is given.

    It has `length` moves, unless the game ends first. It is best straight after `analyse` or
    `rate_moves` of the same game, whose work it builds on.
    """
    return find_line(game, move, seconds, length).moves


def find_line(game: Game, move: str | None = None, seconds: float = 1, length: int = 8) -> Line:
    """As `best_line`, with how much of it is proven."""
    deadline, before = _deadline(game, seconds), len(game.moves)
    if type(length) is not int or length < 1:
        raise SearchError(f"A line cannot have {quoted(str(length))} moves. Give 1 or more.")
    if move is not None:
        game = game.play(move)
    proven = len(game.moves)
    while not game.is_over and (left := before + length - len(game.moves)):
        # The early moves get the most, since the later ones are found along with them.
        now, moves = perf_counter(), game.legal_moves()
        until = now + (deadline - now) * 2 / (left + 1)
        found = think(_loader, Choice(game, [moves]), until)[0] if moves[1:] else None
        proven += proven == len(game.moves) and (found is None or found.exact)
        game = game.play(found.best if found else moves[0])
    return Line(game.moves[before:], proven - before)


def is_building(game: Game, seconds: float) -> bool:
    """Wait up to `seconds` for the full search of a game, and say if it is still being built.

    Where it can never be built, there is nothing to wait for.
    """
    return _loader.is_building(game.rules, perf_counter() + seconds)


def fallbacks() -> int:
    """How many of this process's searches have lacked the compiled code or their endgame table."""
    return _loader.fallbacks


def choose_move(game: Game, level: int = 3, seed: int | None = None) -> str:
    """One pit letter. Below level 6, the same `seed` gives the same move."""
    _check(game, level)
    return next(levels.turn(_loader, game, level, seed))


def choose_turn(game: Game, level: int = 3, seed: int | None = None) -> str:
    """The mover's letters until the turn is over. Level 6 takes at most 3 seconds for them all."""
    _check(game, level)
    return "".join(levels.turn(_loader, game, level, seed))


def _each_move(game: Game) -> Choice:
    return Choice(game, [[move] for move in game.legal_moves()])


def _deadline(game: Game, seconds: float | None) -> float:
    _check(game)
    if seconds is None:
        return _loader.deadline(game.rules, math.inf)
    if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise SearchError(
            f"A search cannot take {quoted(str(seconds))} seconds. Give a number above 0."
        )
    # Stopping takes a moment.
    return _loader.deadline(game.rules, seconds) - min(seconds / 20 + 0.001, _MOST_TIME_TO_STOP)


def _check(game: Game, level: int = LEVELS[0]) -> None:
    if type(level) is not int or level not in LEVELS:
        raise SearchError(
            f"There is no level {quoted(str(level))}. Choose from {LEVELS[0]} to {LEVELS[-1]}."
        )
    if game.is_over:
        raise GameOverError("The game is over, so there is no move to look for.")
