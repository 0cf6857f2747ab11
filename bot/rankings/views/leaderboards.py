"""Leaderboards."""

from bot.chat import text
from bot.chat.message import Card, button, pager
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext
from bot.rankings.rules.leaderboards import PAGE, Leaderboard, Period
from bot.rankings.rules.ratings import LISTED_FOR
from storage.leaderboards import Ranked
from storage.ratings import PROVISIONAL_GAMES, Tier
from storage.times import DAY

PERIODS: dict[Period, str] = {
    # Translators: A short button, and a heading: the leaderboard of all games ever.
    "all": N_("All time"),
    "month": N_("This month"),
    "last-month": N_("Last month"),
    "computer": N_("Against the computer"),
}
WINNERS = N_("Past winners")


def leaderboard(table: Leaderboard, user_id: int, *, private: bool = False) -> Card:
    page, name = table.page, variants.variant_name(table.variant)
    nobody = (
        _("Nobody has beaten the computer here yet. Try `/play`.")
        if table.period == "computer"
        else _("No rated games yet. Start one with `/challenge`.")
    )
    return Card(
        [
            "### "
            # Translators: {variant} is a game's name, such as Oware.
            + text.dotted(_("{variant} leaderboard", variant=name), _(PERIODS[table.period])),
            _at_a_glance(table, user_id, private),
            text.lines(*_rows(table, user_id)) or nobody,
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


def _at_a_glance(table: Leaderboard, user_id: int, private: bool) -> str:
    """Say where the asker stands and who is climbing. Only they are told of having no rank."""
    page, player = table.page, text.name(table.names, user_id)
    lines = []
    if page.own:
        # Translators: A place on the leaderboard, such as "rank 3 of 20".
        own = _("rank {place} of {total}", place=page.own.rank, total=page.total)
        lines.append(text.dotted(f"📍 {player}", own))
    elif page.rows and private:
        # Translators: The board is the leaderboard.
        lines.append(_("{player} is not on this board yet.", player=player))
    for each in table.climbing:
        # Translators: A climb on the leaderboard. {rank} is the new place.
        climb = ngettext(
            "{player} · up {n} place, to rank {rank}",
            "{player} · up {n} places, to rank {rank}",
            each.places,
            player=text.name(table.names, each.user_id),
            rank=each.rank,
        )
        lines.append(f"📈 {climb}")
    return text.lines(*(f"> {line}" for line in lines))


def _rows(table: Leaderboard, user_id: int) -> list[str]:
    """List the page and then the asker, with a heading above the first provisional player."""
    page = table.page
    shown = [*page.rows, page.own] if page.own and page.own not in page.rows else page.rows
    first_new = next((r for r in shown if r.rating and r.rating.tier == Tier.PROVISIONAL), None)
    lines = []
    for row in shown:
        if row not in page.rows:
            lines.append("⋯")
        if row is first_new and row.rank > 1:
            # Translators: That is, until they have played game number {games}.
            why = _("New players rank lower until game {games}", games=PROVISIONAL_GAMES)
            lines.append(text.bold(why))
        lines.append(_row(table, row, shown, user_id))
    return lines


def _row(table: Leaderboard, row: Ranked, shown: list[Ranked], user_id: int) -> str:
    # Not a markdown list, which Discord would renumber.
    who = f"`{row.rank}` {text.name(table.names, row.user_id)}"
    marks = " 👑" * (row.rank == 1) + " ←" * (row.user_id == user_id)
    if row.level:
        return text.dotted(who, _(variants.LEVELS[row.level])) + marks
    if row.rating:
        figure = phrases.rating(row.rating.rating, row.rating.games)
        streak = row.rating.streak
        # Translators: Counts games. It needs no gender as "{n} wins in a row".
        note = ngettext("won {n} in a row", "won {n} in a row", streak) if streak > 1 else None
    else:
        figure = phrases.points(row.points)
        wins_tie = any(other.points == row.points and other.rank > row.rank for other in shown)
        # Translators: Says why a player is above another who has as many points.
        note = _("ahead on fewer losses") if wins_tie else None
    details = text.dotted(phrases.record(row.wins, row.draws, row.losses), note)
    return text.lines(text.dotted(who, figure) + marks, text.small(details))


def _legend(period: Period) -> str:
    if period == "computer":
        return _(
            "The highest level beaten without a hint or an undo. The first to do it is on top."
        )
    if period == "all":
        return text.sentences(
            # Translators: "?" is the mark beside a new player's rating.
            ngettext(
                "? is provisional: under {n} game.",
                "? is provisional: under {n} games.",
                PROVISIONAL_GAMES,
            ),
            ngettext(
                "After {n} day idle, a player drops off until they play again.",
                "After {n} days idle, a player drops off until they play again.",
                LISTED_FOR // DAY,
            ),
        )
    return _(
        "Rated games of the month (UTC): 1 point for a win, ½ for a draw. Fewer losses break a tie."
    )
