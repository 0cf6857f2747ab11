"""Asking before a game is resigned or voided, and saying that it was."""

from bot.i18n import _
from bot.services.games.details import GameDetails
from bot.views import (
    headlines,
    text,
)
from bot.views.actions import Action
from bot.views.message import Note, Style, button
from storage.games import StoredGame


def confirm_resign(details: GameDetails, user_id: int) -> Note:
    row = details.stored
    opponent = headlines.players(details)[row.side_of(user_id).other]
    return Note(
        _("Resign game {game}? {player} will win.", game=row.id, player=opponent)
        if row.both_moved or row.tournament_id
        else _("Resign game {game}? You have not both moved, so it is aborted.", game=row.id),
        [
            button(_("Resign"), Action.CONFIRM_RESIGN, row.id, style=Style.danger),
            button(_("Keep playing"), Action.DISMISS),
        ],
    )


def resigned(row: StoredGame) -> Note:
    return Note(_("You resigned game {game}.", game=row.id))


def confirm_void(details: GameDetails) -> Note:
    return Note(
        text.lines(
            text.small(headlines.heading(details.stored)),
            headlines.versus(details),
            _("Void this game? It will count for nothing. This cannot be undone."),
        ),
        [
            button(_("Void"), Action.VOID, details.stored.id, style=Style.danger),
            button(_("Keep it"), Action.DISMISS),
        ],
    )


def voided(row: StoredGame) -> Note:
    return Note(
        _("Game {game} is void, and ratings are as if it had not been played.", game=row.id)
    )


def dismissed() -> Note:
    return Note(_("Nothing was changed."))
