"""The computer player."""

import random
from collections.abc import Callable
from pathlib import Path

from engine.errors import GameOverError
from engine.game import Game
from engine.search.results import Analysis, Progress, SearchError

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

LEVELS = range(1, 7)


def configure(*, cache: Path | None = None, endgame_mb: int = 90, wait: bool = True) -> None:
    """Set up this process."""


def analyse(
    game: Game, seconds: float | None = 2, *, progress: Callable[[Progress], None] | None = None
) -> Analysis:
    return rate_moves(game, seconds)[0]


def rate_moves(game: Game, seconds: float | None = 2) -> list[Analysis]:
    if game.is_over:
        raise GameOverError("The game is over, so there is no move to look for.")
    rated = [Analysis(move, *_after(game, move, 3)) for move in game.legal_moves()]
    return sorted(rated, key=lambda found: -found.margin)


def choose_move(game: Game, level: int = 3, seed: int | None = None) -> str:
    if level not in LEVELS:
        raise SearchError(f"There is no level {level!r}. Choose from 1 to 6.")
    return random.Random(seed).choice(rate_moves(game)[: 2 if level == 1 else 1]).best


def choose_turn(game: Game, level: int = 3, seed: int | None = None) -> str:
    after = game.play(choose_move(game, level, seed))
    while after.turn is game.turn:
        after = after.play(choose_move(after, level, seed))
    return after.moves[len(game.moves) :]


def _after(game: Game, move: str, depth: int) -> tuple[int, bool]:
    after = game.play(move)
    if after.is_over or depth == 1:
        south, north = after.position.stores
        return north - south if game.turn else south - north, after.is_over
    replies = [_after(after, reply, depth - 1) for reply in after.legal_moves()]
    best = max(value for value, _ in replies)
    return best if after.turn is game.turn else -best, all(exact for _, exact in replies)
