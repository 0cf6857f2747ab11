"""The computer player. numba is loaded by the first search that needs it, not by this import."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from engine.errors import GameOverError
from engine.game import Game
from engine.search import levels
from engine.search.deepening import Deepening
from engine.search.levels import LEVELS
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.search.results import Analysis, Progress, SearchError
from engine.text import quoted

__all__ = [
    "LEVELS",
    "Analysis",
    "Progress",
    "SearchError",
    "analyse",
    "choose_move",
    "choose_turn",
    "configure",
    "rate_moves",
]

_ENDGAME_MB = 90
_MOST_TIME_TO_STOP = 0.1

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


def analyse(
    game: Game, seconds: float | None = 2, *, progress: Callable[[Progress], None] | None = None
) -> Analysis:
    """The best move found in `seconds`, or with None, once it is proven.

    `progress` is called on the caller's thread about four times a second.
    """
    return _search(game, [game.legal_moves()], seconds, progress)[0]


def rate_moves(game: Game, seconds: float | None = 2) -> list[Analysis]:
    """Every legal move with its own margin, best first, in `seconds` altogether."""
    return _search(game, [[move] for move in game.legal_moves()], seconds, None)


def choose_move(game: Game, level: int = 3, seed: int | None = None) -> str:
    """One pit letter. Below level 6, the same `seed` gives the same move."""
    _check(game, level)
    return next(levels.turn(_loader, game, level, seed))


def choose_turn(game: Game, level: int = 3, seed: int | None = None) -> str:
    """The mover's letters until the turn is over. Level 6 takes at most 3 seconds for them all."""
    _check(game, level)
    return "".join(levels.turn(_loader, game, level, seed))


def _search(
    game: Game,
    groups: Sequence[Sequence[str]],
    seconds: float | None,
    progress: Callable[[Progress], None] | None,
) -> list[Analysis]:
    _check(game)
    if seconds is None:
        seconds = math.inf
    elif not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise SearchError(
            f"A search cannot take {quoted(str(seconds))} seconds. Give a number above 0."
        )
    deadline = _loader.deadline(game.rules, seconds)
    with _loader.searcher(game.rules, deadline) as searcher:
        # Stopping takes a moment, and longer where the search itself holds the GIL.
        share = 1 / 3 if isinstance(searcher, PlainSearcher) else 1 / 20
        deadline -= min(share * seconds + 0.002, _MOST_TIME_TO_STOP)
        return Deepening(searcher, game, groups).run(deadline, progress=progress)


def _check(game: Game, level: int = LEVELS[0]) -> None:
    if type(level) is not int or level not in LEVELS:
        raise SearchError(
            f"There is no level {quoted(str(level))}. Choose from {LEVELS[0]} to {LEVELS[-1]}."
        )
    if game.is_over:
        raise GameOverError("The game is over, so there is no move to look for.")
