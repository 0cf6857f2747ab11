"""Lists of a player's games."""

from collections.abc import Callable, Mapping
from string import ascii_letters

from bot.i18n import _, ngettext
from bot.services.games.finding import GameList
from bot.views import clocks, text, variants
from bot.views.actions import Action
from bot.views.message import Card, Row, button, pager
from storage.games import StoredGame

# With the longest names and links, a page stays within a message's 4,000 characters.
PAGE = 10


def running(games: GameList, user_id: int, page: int) -> Card:
    if not games.rows:
        return Card([_("You have no game going here. Start one with `/challenge` or `/play`.")])
    pages = -(-len(games.rows) // PAGE)
    page = min(page, pages - 1)
    shown = games.rows[page * PAGE : (page + 1) * PAGE]
    return Card(
        [
            "### " + ngettext("Your game", "Your {n} games", len(games.rows)),
            text.lines(*(_line(row, games, user_id) for row in shown)),
            pager(page, pages, Action.GAMES),
        ]
    )


def sow_in_each(games: GameList, user_id: int, pit: str) -> Row:
    """For a `/move` that could be meant for more than one game."""
    if not (len(pit) == 1 and pit in ascii_letters):
        return []
    return [
        button(
            _("Sow {pit} in game {game}", pit=pit, game=row.id),
            Action.PIT,
            row.id,
            row.revision,
            pit,
        )
        for row in games.rows
        if row.mover_id == user_id
    ][:5]


def label(row: StoredGame, names: Mapping[int, str], user_id: int) -> str:
    """One game without markdown, for a suggestion."""
    return text.dotted(
        f"#{row.id}", summary(row, names, user_id, text.bare_name), state(row, user_id)
    )


def summary(
    row: StoredGame,
    names: Mapping[int, str],
    user_id: int,
    name: Callable[[Mapping[int, str], int], str] = text.name,
) -> str:
    opponent = name(names, row.opponent_of(user_id))
    return _(
        "{variant} against {player}", variant=variants.variant_name(row.variant), player=opponent
    )


def state(row: StoredGame, user_id: int) -> str:
    if row.voided:
        return _("voided")
    match row.result:
        case None:
            return _("your turn") if row.mover_id == user_id else _("their turn")
        case "aborted":
            return _("aborted")
        case "draw":
            return _("drawn")
    return _("won") if row.winner is row.side_of(user_id) else _("lost")


def _line(row: StoredGame, games: GameList, user_id: int) -> str:
    return text.dotted(
        text.labelled(_("Game {game}", game=row.id), text.link(games.postings[row.id])),
        summary(row, games.names, user_id),
        text.bold(state(row, user_id)) if row.mover_id == user_id else state(row, user_id),
        clocks.brief(games.clocks[row.id]) if row.id in games.clocks else None,
    )
