"""The buttons under a board."""

from bot.i18n import _
from bot.services.games.details import GameDetails
from bot.views import (
    headlines,
    position,
    why,
)
from bot.views.actions import Action
from bot.views.message import Button, Part, Row, Style, button
from storage.games import COMPUTER, StoredGame

_ACROSS_A_PHONE = 4


def in_play(details: GameDetails) -> list[Part]:
    row = details.stored
    here = (row.id, row.revision)
    if row.level:
        extras = [button(_("Hint"), Action.HINT, row.id)]
        if row.has_moved(row.opponent_of(COMPUTER)):
            extras.append(button(_("Undo"), Action.UNDO, *here))
    else:
        extras = [button(_("Draw"), Action.OFFER, *here, "draw")]
        if row.moves and not row.rated:
            extras.append(button(_("Undo"), Action.OFFER, *here, "takeback"))
    pits = (
        position.move_buttons(details.game, Action.PIT, *here, bottom=details.bottom)
        if row.mover_id != COMPUTER
        else []
    )
    resign = button(_("Resign"), Action.RESIGN, row.id)
    # Once both have moved, Rules is behind Why? and Text, to save room.
    reference = _reference(details) + ([] if row.both_moved else [position.rules_button(row.rules)])
    actions = [*extras, resign]
    fits = len(reference + actions) <= _ACROSS_A_PHONE
    rows = [reference + actions] if fits else [reference, actions]
    return [*pits, *rows, *_offer(details)]


def after_game(details: GameDetails) -> list[Part]:
    return [[*what_next(details.stored), *_reference(details)]]


def what_next(row: StoredGame) -> Row:
    rematch = button(_("Rematch"), Action.REMATCH, row.id, style=Style.primary)
    may_rematch = not (row.tournament_id or row.rematched) and min(row.players) >= COMPUTER
    review = [button(_("Review"), Action.REVIEW, row.id)] if row.moves else []
    return [*([rematch] if may_rematch else []), *review]


def _offer(details: GameDetails) -> list[Part]:
    row = details.stored
    if row.offer is None:
        return []
    asked = (row.id, row.revision, row.offer)
    return [
        headlines.offered(details),
        [
            button(_("Accept"), Action.ANSWER, *asked, 1, style=Style.success),
            button(_("Decline"), Action.ANSWER, *asked, 0),
        ],
    ]


def _reference(details: GameDetails) -> list[Button]:
    row, count = details.stored, len(details.latest)
    asking = [why.ask(row.id, len(row.moves), count)] if count else []
    return [*asking, button(_("Text"), Action.TEXT, row.id)]
