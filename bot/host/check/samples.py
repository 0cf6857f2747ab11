"""One of each kind of message, from the bot's own views. Their buttons name no real game."""

from dataclasses import replace

from bot.chat.message import Card, Message
from bot.chat.permissions import user_link
from bot.games.rules import alerts
from bot.games.rules.details import ChallengeDetails, GameDetails
from bot.games.rules.exports import Export
from bot.games.views import alerts as alert_views
from bot.games.views import board, challenges, exports
from bot.i18n import speaking
from bot.learning.views import guide
from engine import Side, new_game
from storage.challenges import Challenge
from storage.games import StoredGame
from storage.messages import LiveMessage
from storage.people import BoardStyle
from storage.times import DAY

# Too small to be anyone's id.
SOUTH, NORTH = 1, 2
_NAMES = {SOUTH: "mancala check", NORTH: "確認"}


def every_kind(language: str, now: int, application_id: int) -> dict[str, tuple[Message, Message]]:
    """By name: a message to post, and what to edit it into."""
    moved, still = game(language, now), game(language, now, "still")
    offer = Challenge(
        guild_id=0,
        challenger_id=SOUTH,
        opponent_id=NORTH,
        rules="kalah",
        first="random",
        rated=True,
        clock=DAY,
        expires_at=now + DAY,
        quiet=True,
    )
    challenge, with_a_board = (
        challenges.live(ChallengeDetails(each, moved.message, _NAMES, "still"))
        for each in (replace(offer, first="opponent"), offer)
    )
    turn = alerts.Draft(moved, NORTH, alerts.TURN, language, language)
    alert = replace(alert_views.alert(turn), ping=())
    in_words, widest = game(language, now, "text"), game(language, now, rules="togyzkumalak")
    with speaking(language):
        record = exports.one_game(Export([moved.game], {0: _NAMES}, {}))
        door = guide.front_door({}, user_link(application_id), "")
        return {
            "challenge": (challenge, board.live(still)),
            "challenge with a board": (with_a_board, board.live(still)),
            "board": (board.live(still), board.live(widest)),
            "board in words": (board.live(in_words), board.live(still)),
            "alert": (alert, alert),
            "alert with a board": (replace(board.live(moved), alert=alert), board.live(moved)),
            "file": (record, record),
            "help": (door, guide.rules("oware", "still")),
            "list": (replace(guide.games(), colour=0x8B5A2B), door),
        }


def animated_board(now: int) -> Card:
    return board.live(game("en", now))


def game(
    language: str, now: int, style: BoardStyle = "animated", rules: str = "kalah"
) -> GameDetails:
    state = new_game(rules).play("F")
    stored = StoredGame(
        guild_id=0,
        rules=rules,
        moves=state.moves,
        south_id=SOUTH,
        north_id=NORTH,
        mover_id=NORTH,
        rated=True,
        clock=DAY,
        deadline=now + DAY,
        started_at=now,
    )
    message = LiveMessage(kind="game", subject_id=0, guild_id=0, channel_id=0, language=language)
    turns = [list(state.last_moves(1))]
    return GameDetails(stored, state, turns, message, _NAMES, [style], Side.SOUTH, {})
