"""What a button can do. A `custom_id` is an action and its values, joined by colons.

Posted buttons must keep working: never rename an action or reorder its values.
"""

from enum import StrEnum, auto


class Action(StrEnum):
    ACCEPT = auto()
    DECLINE = auto()
    CANCEL = auto()
    REMATCH = auto()
    PIT = auto()
    RESIGN = auto()
    CONFIRM_RESIGN = auto()
    DISMISS = auto()
    OFFER = auto()
    ANSWER = auto()
    TEXT = auto()
    GAMES = auto()
    SOLITAIRE = auto()
    SOLITAIRE_AGAIN = auto()
    HINT = auto()
    UNDO = auto()
    REVIEW = auto()
    LEADERBOARD = auto()
    VOID = auto()
    PROFILE = auto()
    HISTORY = auto()
    REPLAY = auto()
    STEP = auto()
    FILM = auto()
    JOIN = auto()
    LEAVE = auto()
    START = auto()
    STANDINGS = auto()
    MANAGE = auto()
    REMOVE = auto()
    CALL_OFF = auto()
    MY_DATA = auto()
    ERASE = auto()
