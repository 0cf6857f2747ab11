"""Everything the engine raises on bad input. All of it is a ValueError."""

from enum import Enum

from engine.remarks import Remark


class MancalaError(ValueError):
    """Bad input. The message names the cause and the way out."""


class RulesError(MancalaError):
    """A rules string names no game, or an option or value that the game lacks."""


class Flaw(Enum):
    """What is wrong with a position."""

    SHAPE = "shape"
    WIDTH = "width"
    TOO_MANY_SEEDS = "too_many_seeds"
    WRONG_TOTAL = "wrong_total"
    ROUNDS = "rounds"
    UNSWEPT = "unswept"
    ENDED = "ended"
    OTHER_GAME = "other_game"
    TUZDYK = "tuzdyk"


class PositionError(MancalaError):
    """A position is malformed, or impossible under its rules."""

    def __init__(self, message: str, flaw: Flaw = Flaw.SHAPE) -> None:
        super().__init__(message)
        self.flaw = flaw


class MoveError(MancalaError):
    """A move was not played."""


class MalformedMoveError(MoveError):
    """The text is not the name of a pit."""


class GameOverError(MoveError):
    """The game has ended."""


class Ban(Enum):
    """Why a pit may not be played."""

    EMPTY = "it is empty"
    CLOSED = "it is closed for this round"
    MARKED = "it is marked, and a marked pit is never lifted"
    TUZDYK = "it is the opponent's tuzdyk"
    MUST_FEED = "the opponent's row is empty, and its seeds would not reach it"
    SINGLE_SEED = "a single seed waits while another of your pits holds more"
    LAST_SINGLE = "a single seed in your last pit waits until you have no other move"


class IllegalMoveError(MoveError):
    """The pit exists, but the rules forbid it now."""

    def __init__(self, message: str, letter: str = "", ban: Ban = Ban.EMPTY) -> None:
        super().__init__(message)
        self.letter = letter
        self.ban = ban


class RecordError(MancalaError):
    """A game record cannot be read. `remark` has the cause and the place, to word as you like."""

    def __init__(self, remark: Remark) -> None:
        super().__init__(remark)
        self.remark = remark
