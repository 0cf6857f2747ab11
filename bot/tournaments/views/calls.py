"""The message that calls players to all their games at once."""

from bot.chat import text
from bot.chat.message import Note, Style, button
from bot.i18n import _, speaking
from bot.tournaments.views import words
from storage.tournaments import Tournament


def call(tournament: Tournament, user_ids: list[int], language: str) -> Note:
    with speaking(language):
        # Translators: {name} is the tournament's name.
        news = _(
            "Your games in {name} are beginning. Each clock starts when its board is posted, so "
            "make your first move in all of them.",
            name=words.name(tournament),
        )
        return Note(
            text.lines(news, " ".join(map(text.mention, user_ids))),
            [button(_("My games"), "games", 0, style=Style.primary)],
            tuple(user_ids),
        )
