"""Leaderboards."""

from bot.i18n import _
from bot.services.leaderboards import Leaderboard
from bot.services.ratings import PROVISIONAL_GAMES
from bot.views import board, text, variants
from bot.views.message import Card


def leaderboard(table: Leaderboard) -> Card:
    rows = (
        f"{rank}. {text.name(table.names, row.user_id)} · {board.rating(row.rating, row.games)}"
        for rank, row in enumerate(table.ratings, start=1)
    )
    return Card(
        [
            "### " + _("{variant} leaderboard", variant=variants.variant_name(table.variant)),
            text.lines(*rows) or _("No rated games yet. Start one with `/challenge`."),
            text.small(_("? marks a provisional rating: under {n} games.", n=PROVISIONAL_GAMES)),
        ]
    )
