"""Reasons to say no. `bot.views.errors` has the sentence for each."""

from enum import Enum, auto

from storage.errors import StorageError

__all__ = ["Reason", "Refusal", "StorageError"]


class Reason(Enum):
    SELF_CHALLENGE = auto()
    BOT_CHALLENGE = auto()
    NOT_A_MEMBER = auto()
    NO_SUCH_VARIANT = auto()
    NO_SUCH_OPTION = auto()
    BAD_OPTION_VALUE = auto()
    NO_FAIR_STARTS = auto()
    TOO_MANY_CHALLENGES = auto()
    TOO_MANY_GAMES = auto()
    CHALLENGER_IS_FULL = auto()
    CHALLENGE_CLOSED = auto()
    OWN_CHALLENGE = auto()
    ALREADY_CHALLENGED = auto()
    JUST_DECLINED = auto()
    BLOCKED = auto()
    YOU_BLOCKED = auto()
    SELF_BLOCK = auto()
    TOO_MANY_BLOCKS = auto()
    FORCED_PRIVATE = auto()
    PLAYED_ELSEWHERE = auto()
    NOT_YOUR_CHALLENGE = auto()
    NOT_THE_CHALLENGER = auto()
    NO_GAME = auto()
    NO_SUCH_GAME = auto()
    WHICH_GAME = auto()
    SPECTATOR = auto()
    GAME_OVER = auto()
    STALE = auto()
    NOT_YOUR_TURN = auto()
    NOT_A_PIT = auto()
    BANNED_PIT = auto()
    OFFER_TOO_SOON = auto()
    OFFER_PENDING = auto()
    OFFER_GONE = auto()
    OWN_OFFER = auto()
    RATED_TAKEBACK = auto()
    NOTHING_TO_TAKE_BACK = auto()
    REMATCH_OFFERED = auto()
    REMATCH_BEGUN = auto()
    COMPUTER_BUSY = auto()
    NO_HINTS = auto()
    BAD_POSITION = auto()
    NOTHING_TO_ANALYSE = auto()
    POSITION_IN_PLAY = auto()
    PUZZLE_OF_THE_DAY = auto()
    NOT_FINISHED = auto()
    NO_MOVES = auto()
    ALREADY_VOID = auto()
    NO_TOURNAMENT = auto()
    NAME_NEEDED = auto()
    BAD_START = auto()
    TOO_MANY_TOURNAMENTS = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_FULL = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    REMOVED = auto()
    LAST_ROUND = auto()
    ALREADY_STARTED = auto()
    TOO_FEW_PLAYERS = auto()
    ORGANISER_ONLY = auto()
    MANAGERS_ONLY = auto()
    BAD_ZONE = auto()
    UNKNOWN_BUTTON = auto()
    RESTARTING = auto()
    TOO_FAST = auto()
    TOO_OFTEN = auto()


class Refusal(Exception):
    """Nothing was changed. `details` fill the sentence that explains it."""

    def __init__(self, reason: Reason, **details: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.details = details
