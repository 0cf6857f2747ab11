"""What a club posts by itself."""

from bot.i18n import _
from bot.services.club.honours import Podiums
from bot.services.club.posts import Daily, Draft
from bot.views import honours, puzzles, text
from bot.views.actions import Action
from bot.views.message import Card, Style, button
from storage.people import BoardStyle


def post(made: Draft, style: BoardStyle) -> Card:
    match made.content:
        case Daily(day, yesterdays):
            return puzzles.posted(day, yesterdays, style)
        case Podiums() as podiums:
            return honours.podiums(podiums)
    return _panel()


def _panel() -> Card:
    return Card(
        [
            text.lines(
                "### " + _("Mancala club"),
                _("Sow seeds, capture more than your opponent. Never played? Start with Learn."),
            ),
            [
                button(_("Find a game"), Action.PANEL, "game", style=Style.success),
                button(_("Play the computer"), Action.PANEL, "computer"),
            ],
            [
                button(_("Learn"), Action.PANEL, "learn"),
                button(_("Leaderboard"), Action.PANEL, "leaderboard"),
            ],
            text.small(_("`/challenge` invites a friend, and `/help` lists the rest.")),
        ]
    )
