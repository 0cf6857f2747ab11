"""Leaderboards."""

from bot.chat import text
from bot.chat.message import Card, button, pager
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import N_, _
from bot.rankings.rules.leaderboards import PAGE, Leaderboard, Period
from bot.rankings.rules.ratings import LISTED_FOR
from storage.leaderboards import Ranked
from storage.ratings import PROVISIONAL_GAMES

PERIODS: dict[Period, str] = {
    "all": N_("All time"),
    "month": N_("This month"),
    "last-month": N_("Last month"),
    "computer": N_("Against the computer"),
}
WINNERS = N_("Past winners")


def leaderboard(table: Leaderboard, user_id: int, *, private: bool = False) -> Card:
    page, name = table.page, variants.variant_name(table.variant)
    rows = [_row(table, row, user_id) for row in page.rows]
    if page.own is None and rows and private:
        rows.append(_("{player} is not on this board yet.", player=text.name(table.names, user_id)))
    elif page.own and page.own not in page.rows:
        rows += ["⋯", _row(table, page.own, user_id)]
    nobody = (
        _("Nobody has beaten the computer here yet. Try `/play`.")
        if table.period == "computer"
        else _("No rated games yet. Start one with `/challenge`.")
    )
    return Card(
        [
            "### "
            + text.dotted(_("{variant} leaderboard", variant=name), _(PERIODS[table.period])),
            text.lines(*rows) or nobody,
            text.small(_legend(table.period)),
            pager(
                table.number,
                -(-page.total // PAGE),
                "leaderboard",
                table.variant,
                table.period,
            ),
            [
                button(_(label), "leaderboard", table.variant, period, 0)
                for period, label in PERIODS.items()
                if period != table.period
            ],
            [button(_(WINNERS), "past_winners", table.variant, table.period, 0)],
        ]
    )


def _row(table: Leaderboard, row: Ranked, user_id: int) -> str:
    # Not a markdown list, which Discord would renumber.
    who = f"`{row.rank}` {text.name(table.names, row.user_id)}"
    mark = " ←" if row.user_id == user_id else ""
    if row.level:
        return text.dotted(who, _(variants.LEVELS[row.level])) + mark
    # A month's row has that month's figures alone.
    figure, streak = phrases.points(row.wins + row.draws / 2), None
    if row.rating:
        figure = phrases.rating(row.rating.rating, row.rating.games)
        streak = _("won {n} in a row", n=row.rating.streak) if row.rating.streak > 1 else None
    details = text.dotted(phrases.record(row.wins, row.draws, row.losses), streak)
    return text.lines(text.dotted(who, figure) + mark, text.small(details))


def _legend(period: Period) -> str:
    if period == "computer":
        return _("The highest level beaten without a hint or an undo.")
    if period == "all":
        return _(
            "? is provisional: under {games} games. After {time} idle, a player drops off until "
            "they play again.",
            games=PROVISIONAL_GAMES,
            time=text.duration(LISTED_FOR),
        )
    return _("Rated games of the month (UTC): 1 point for a win, ½ for a draw.")
