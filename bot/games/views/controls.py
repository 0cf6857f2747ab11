"""The buttons under a board."""

from bot.chat.message import Button, Part, Row, Style, button
from bot.games.rules.details import GameDetails
from bot.games.views import headlines, position, why
from bot.i18n import _
from storage.games import COMPUTER, StoredGame

_ACROSS_A_PHONE = 4


def under(details: GameDetails) -> list[Part]:
    if details.game.result:
        return [[*what_next(details.game), *_reference(details)]]
    return _in_play(details)


def _in_play(details: GameDetails) -> list[Part]:
    game = details.game
    here = (game.id, game.revision)
    if game.level:
        extras = [button(_("Hint"), "hint", game.id)]
        if game.has_moved(game.opponent_of(COMPUTER)):
            extras.append(button(_("Undo"), "undo", *here))
    else:
        extras = [button(_("Draw"), "offer", *here, "draw")]
        if game.moves and not game.rated:
            extras.append(button(_("Undo"), "offer", *here, "takeback"))
    pits = (
        position.move_buttons(details.state, "pit", *here, bottom=details.bottom)
        if game.mover_id != COMPUTER
        else []
    )
    resign = button(_("Resign"), "resign", game.id)
    # Once both have moved, Rules is behind Why? and Text, to save room.
    reference = _reference(details) + (
        [] if game.both_moved else [position.rules_button(game.rules)]
    )
    actions = [*extras, resign]
    fits = len(reference + actions) <= _ACROSS_A_PHONE
    rows = [reference + actions] if fits else [reference, actions]
    return [*pits, *rows, *_offer(details)]


def what_next(game: StoredGame) -> Row:
    rematch = button(_("Rematch"), "rematch", game.id, style=Style.primary)
    may_rematch = not (game.tournament_id or game.rematched) and min(game.players) >= COMPUTER
    review = [button(_("Review"), "review", game.id)] if game.moves else []
    return [*([rematch] if may_rematch else []), *review]


def _offer(details: GameDetails) -> list[Part]:
    game = details.game
    if game.offer is None:
        return []
    asked = (game.id, game.revision, game.offer)
    return [
        headlines.offered(details),
        [
            button(_("Accept"), "answer", *asked, 1, style=Style.success),
            button(_("Decline"), "answer", *asked, 0),
        ],
    ]


def _reference(details: GameDetails) -> list[Button]:
    game, count = details.game, len(details.latest)
    asking = [why.ask(game.id, len(game.moves), count)] if count else []
    return [*asking, button(_("Text"), "text", game.id)]
