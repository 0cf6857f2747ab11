"""A tournament's standings and results as CSV files for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from babel import Locale
from babel.numbers import get_decimal_symbol

from bot.chat import text
from bot.chat.message import Note
from bot.i18n import _, pgettext
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.views import rounds, words

Cell = str | float | None
# A cell that begins with this is text to a spreadsheet, and it does not show as a quote would.
_AS_TEXT = "\N{ZERO WIDTH SPACE}"


def spreadsheet(details: TournamentDetails, table: str, locale: str) -> Note:
    """Write one table. Where `locale` has a decimal comma, spreadsheets split at semicolons."""
    has_comma = get_decimal_symbol(Locale.parse(locale, sep="-")) == ","
    file = io.StringIO()
    csv.writer(file, delimiter=";" if has_comma else ",").writerows(
        [_written(cell, "," if has_comma else ".") for cell in row]
        for row in (_standings if table == "standings" else _results)(details)
    )
    name = f"mancala-tournament-{details.tournament.id}-{table}.csv"
    return Note(words.name(details.tournament), file=(name, file.getvalue().encode("utf-8-sig")))


def _standings(details: TournamentDetails) -> Iterator[list[Cell]]:
    tournament = details.tournament
    is_knockout = tournament.format == "knockout"
    has_order = not is_knockout or tournament.state != "running"
    figures = 0 if is_knockout else max((len(s.tie_breaks) for s in details.standings), default=0)
    yield [
        # Translators: A column's heading: the place in the standings.
        _("Rank"),
        _("Player"),
        _("Round reached") if is_knockout else _("Points"),
        # Translators: A column's heading: the first or second figure that settles ties.
        *(_("Tie-break {n}", n=number + 1) for number in range(figures)),
        # Translators: A column's heading: a remark.
        _("Note"),
    ]
    winners = details.winners
    for each in details.standings:
        yield [
            each.rank if each.rank and has_order else None,
            text.bare_name(details.names, each.user_id),
            words.round_name(tournament, min(int(each.points), tournament.rounds))
            if is_knockout
            else each.points,
            *[*each.tie_breaks, *[None] * figures][:figures],
            text.dotted(
                # Translators: A remark beside a player's name. It must suit any gender.
                _("champion") if each in winners else None,
                # Translators: Beside a player who left the tournament. It must suit any gender.
                _("withdrawn") if details.entrants[each.user_id] != "in" else None,
                _("no game played") if each.has_not_played else None,
            ),
        ]


def _results(details: TournamentDetails) -> Iterator[list[Cell]]:
    """Give each side's points a column, since a spreadsheet would read `1-0` as a date."""
    yield [
        pgettext("tournament", "Round"),
        _("Player"),
        _("Points"),
        _("Opponent"),
        _("Opponent's points"),
        _("Note"),
    ]
    for each in details.pairings:
        south, *north = (text.bare_name(details.names, player) for player in each.players)
        own, other = each.points if rounds.has_score(each) else (None, None)
        # Translators: Said of a game or a match.
        note = rounds.remark(details, each) if each.is_settled else _("unfinished")
        yield [each.round, south, own, north[0] if north else None, other, note]


def _written(cell: Cell, decimal: str) -> str:
    if cell is None or cell == "":
        return ""
    if not isinstance(cell, str):
        return f"{cell:g}".replace(".", decimal)
    is_a_word = cell[0].isalpha() and not any(char.isnumeric() for char in cell)
    mark = "" if is_a_word and cell.casefold() not in ("true", "false") else _AS_TEXT
    # A spreadsheet that splits at the other separator must not find a formula there either.
    return mark + re.sub("(?<=[,;])", _AS_TEXT, cell)
