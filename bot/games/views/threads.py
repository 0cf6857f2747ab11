"""A game that has a thread of its own."""

from bot.chat import text
from bot.chat.message import Note
from bot.games.rules import variants
from bot.games.rules.details import GameDetails
from bot.i18n import _, speaking


def thread_name(details: GameDetails) -> str:
    with speaking(details.message.language):
        south, north = (text.bare_name(details.names, player) for player in details.game.players)
        return _versus(details, south, north)[:100]


def signpost(details: GameDetails, thread_id: int | None = None) -> Note:
    """Describe what stays in the channel when a game goes to its own thread."""
    with speaking(details.message.language):
        south, north = (text.name(details.names, player) for player in details.game.players)
        return Note(
            text.dotted(_versus(details, south, north), f"<#{thread_id}>" if thread_id else None)
        )


def _versus(details: GameDetails, south: str, north: str) -> str:
    variant = variants.variant_name(details.game.variant)
    # Translators: {variant} is a game, such as Oware. {south} and {north} are players' names.
    return _("{variant}: {south} vs {north}", variant=variant, south=south, north=north)
