"""A league's cross-table: what each player scored against each other."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bot.chat import text
from bot.chat.message import Card, button, pager
from bot.games.views import phrases
from bot.i18n import _
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.views import words
from storage.people import BoardStyle

# So many columns leave room for so many letters of a name on a phone.
PAGE, _LETTERS = 6, 8
# Discord keeps these where it would drop spaces.
_SPACE = "\N{NO-BREAK SPACE}"
_Scored = Mapping[tuple[int, int], float]


def page(details: TournamentDetails, number: int, style: BoardStyle) -> Card:
    """Show some of the columns or, in words, of the rows, in the order of the standings."""
    listed = [each.user_id for each in details.standings]
    players = [*listed, *(user_id for user_id in details.seeds if user_id not in listed)]
    pages = -(-len(players) // PAGE)
    number = max(0, min(number, pages - 1))
    shown = range(len(players))[number * PAGE :][:PAGE]
    table = (_in_words if style == "text" else _grid)(details, players, shown, _scored(details))
    buttons = [
        *pager(number, pages, "cross_table", details.tournament.id),
        # Translators: A tournament's table of players and points, as a button or a link.
        button(_("Standings"), "standings", details.tournament.id, 0),
    ]
    legend = _("Each row has a player's points against the others, who go by their numbers here.")
    legend = text.sentences(legend, *annulment(details))
    return Card([words.title(details), table, text.small(legend), buttons])


def annulment(details: TournamentDetails) -> Iterator[str]:
    """Say why some results give no points, if there are any such."""
    if details.annulled:
        yield _("Games against a player who withdrew before playing half of theirs do not count.")


def _scored(details: TournamentDetails) -> _Scored:
    scored = defaultdict[tuple[int, int], float](float)
    for each in details.pairings:
        if each.is_settled and not each.is_bye:
            for player, points in zip(each.players, each.points, strict=True):
                opponent = each.opponent_of(player)
                if player in details.annulled or opponent not in details.annulled:
                    scored[player, opponent] += points
    return dict(scored)


def _grid(details: TournamentDetails, players: Sequence[int], shown: range, scored: _Scored) -> str:
    def row(first: str, cells: list[str]) -> str:
        return f"`{first.rjust(2, _SPACE)}|{''.join(cell.rjust(3, _SPACE) for cell in cells)}`"

    def cell(player: int, other: int) -> str:
        if (player, other) in scored:
            return phrases.figure(scored[player, other])
        if player == other:
            return "×"
        return "–" if other in details.annulled else "·"

    names = {user_id: name[:_LETTERS].rstrip() for user_id, name in details.names.items()}
    rows = (
        row(str(number), [cell(player, players[column]) for column in shown])
        + f" {text.name(names, player)}"
        for number, player in enumerate(players, 1)
    )
    return text.lines(row("#", [str(column + 1) for column in shown]), *rows)


def _in_words(
    details: TournamentDetails, players: Sequence[int], shown: range, scored: _Scored
) -> str:
    rows = []
    for index in shown:
        against = defaultdict(list)
        for number, other in enumerate(players, 1):
            if (players[index], other) in scored:
                against[scored[players[index], other]].append(str(number))
        results = (
            # Translators: Such as "1 point against 3, 4". {points} comes with its noun, in the
            # nominative, and {numbers} are the opponents' rows in the table.
            _("{points} against {numbers}", points=phrases.points(n), numbers=text.listing(numbers))
            for n, numbers in sorted(against.items(), reverse=True)
        )
        rows.append(
            text.dotted(f"`{index + 1}` {text.name(details.names, players[index])}", *results)
        )
    return text.lines(*rows)
