"""The buttons under a board: the mover's pits, and one row of others."""

from bot.chat.message import Button, Part, Row, Style, button
from bot.games.rules import clocks, variants
from bot.games.rules.details import GameDetails
from bot.games.views import position, why
from bot.i18n import _, pgettext
from storage.games import COMPUTER, StoredGame


def under(details: GameDetails, *, is_copy: bool = False) -> list[Part]:
    game = details.game
    if game.result:
        return [
            what_next(details),
            [*ask_why(details), button(pgettext("button", "Text"), "text", game.id)],
        ]
    pits: list[Row] = []
    if game.mover_id != COMPUTER:
        pits = position.move_buttons(
            details.state, "pit", game.id, game.revision, bottom=details.bottom, style=details.style
        )
    others = ask_why(details) or [position.rules_button(game.rules)]
    if game.offer:
        asked = (game.id, game.revision, game.offer)
        others = [
            # Translators: A short button that accepts a challenge or an offer.
            button(_("Accept"), "answer", *asked, 1, style=Style.success),
            button(_("Decline"), "answer", *asked, 0),
            *ask_why(details),
        ]
    elif is_copy:
        # Translators: A short button that brings the board up to date.
        others.append(button(_("Refresh"), "refresh", game.id))
    elif game.level and not game.duel_day:
        # Translators: A short button that suggests a move.
        others.append(button(_("Hint"), "hint", game.id))
    elif clocks.is_quick(game.clock) and details.state.turn is not details.bottom:
        others.append(own_side(game))
    # Translators: A short button that opens more actions.
    return [*pits, [*others, button(_("More"), "more", game.id)]]


def what_next(details: GameDetails) -> Row:
    game = details.game
    review = [button(_("Review"), "review", game.id)] if game.moves else []
    if game.duel_day:
        results = button(_("Results"), "duel_table", game.duel_day, 0, style=Style.primary)
        if game.result == "aborted":
            return [results]
        # Translators: A short button that posts your result.
        return [results, button(_("Share"), "share_duel", game.id), *review]
    onward = []
    if game.level and game.beat_the_computer and game.level + 1 in variants.LEVELS:
        # Translators: A button: play the computer at its next level.
        label = _("Play level {n}", n=game.level + 1)
        onward.append(button(label, "next_level", game.id, style=Style.success))
    if game.tournament_id:
        if details.event:
            onward.append(button(_("Standings"), "standings", details.event.id, 0))
    elif details.match and details.match.goes_on:
        if not (game.rematched or details.message.place.can_post):
            onward.append(button(_("Next game"), "next_game", game.id, style=Style.primary))
    elif not game.rematched and min(game.players) >= COMPUTER:
        style = Style.secondary if onward else Style.primary
        onward.append(button(_("Rematch"), "rematch", game.id, style=style))
    return [*onward, *review]


def ask_why(details: GameDetails) -> list[Button]:
    game, count = details.game, len(details.latest)
    return [why.ask(game.id, len(game.moves), count)] if count else []


def own_side(game: StoredGame) -> Button:
    # Translators: A short button that shows the board from your own side.
    return button(_("My side"), "own_side", game.id)
