"""The rules of mancala games. This package knows nothing of Discord, pictures or storage."""

from engine.errors import (
    Ban,
    GameOverError,
    IllegalMoveError,
    MalformedMoveError,
    MancalaError,
    MoveError,
    PositionError,
    RecordError,
    RulesError,
)
from engine.game import Game, Outcome, new_game
from engine.position import Position, Side
from engine.rules import Rules
from engine.steps import EndReason, Move
from engine.variants import VARIANTS, parse_rules

__all__ = [
    "VARIANTS",
    "Ban",
    "EndReason",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "MalformedMoveError",
    "MancalaError",
    "Move",
    "MoveError",
    "Outcome",
    "Position",
    "PositionError",
    "RecordError",
    "Rules",
    "RulesError",
    "Side",
    "new_game",
    "parse_rules",
]
