"""What a club posts by itself."""

from bot.chat import text
from bot.chat.message import Card, Note, Style, button
from bot.club.rules.posts import Draft
from bot.computer.views import duel as duel_views
from bot.i18n import _
from bot.learning.views import guide
from bot.rankings.views import titles as title_views


def post(made: Draft) -> Card:
    return title_views.podiums(made.content) if made.content else _panel()


def welcome() -> Note:
    said = _("Hello! I host mancala here: sow seeds, and capture more than your opponent.")
    return Note(
        text.lines(said, text.small(_("`/help` brings these buttons back."))), guide.ways_in()
    )


def _panel() -> Card:
    return Card(
        [
            text.lines(
                "### " + _("Mancala club"),
                _("Sow seeds, capture more than your opponent. Never played? Start with Learn."),
            ),
            [
                button(_("Play a friend"), "panel", "game", style=Style.success),
                button(_("Play the computer"), "panel", "computer"),
            ],
            [
                # Translators: A short button that opens the lessons.
                button(_("Learn"), "panel", "learn"),
                duel_views.invitation(),
                button(_("Leaderboard"), "panel", "leaderboard"),
            ],
            text.small(_("`/help` lists the rest.")),
        ]
    )
