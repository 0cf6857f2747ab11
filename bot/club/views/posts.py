"""What a club posts by itself."""

from bot.chat import text
from bot.chat.message import Card, Note, Style, button
from bot.club.rules.posts import Daily, Draft
from bot.computer.views import duel as duel_views
from bot.i18n import _
from bot.learning.views import guide, puzzles
from bot.rankings.rules.titles import Podiums
from bot.rankings.views import titles as title_views
from storage.people import BoardStyle


def post(made: Draft, style: BoardStyle) -> Card:
    match made.content:
        case Daily(day, yesterdays):
            return puzzles.posted(day, yesterdays, style)
        case Podiums() as podiums:
            return title_views.podiums(podiums)
    return _panel()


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
                button(_("Learn"), "panel", "learn"),
                duel_views.invitation(),
                button(_("Leaderboard"), "panel", "leaderboard"),
            ],
            text.small(_("`/help` lists the rest.")),
        ]
    )
