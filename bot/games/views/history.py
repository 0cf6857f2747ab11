"""Finished games: a player's list, and replays."""

from collections.abc import Callable
from functools import partial

from bot.chat import text
from bot.chat.message import Card, Entry, Part, Picture, button, pager, stepper
from bot.games.rules.details import GameDetails
from bot.games.rules.lists import History
from bot.games.views import headlines, narration, phrases, position
from bot.games.views import lists as list_views
from bot.i18n import _
from renderer.caches import render_game_and_forget


def history(found: History) -> Card:
    user_id, names = found.user_id, found.games.names
    if not found.games.games:
        return Card([_("No finished games here yet.")])
    entries = (
        Entry(
            text.lines(
                text.dotted(found.games.summary(game, user_id), list_views.standing(game, user_id)),
                text.small(
                    text.dotted(
                        _("Game {game}", game=game.id),
                        phrases.rated(game.rated),
                        _("Tournament") if game.tournament_id else None,
                        text.day(game.finished_at or 0),
                    )
                ),
            ),
            # Translators: A short button that steps through a finished game. It is no rematch.
            button(_("Replay"), "replay", game.id),
        )
        for game in found.games.games
    )
    return Card(
        [
            "### " + _("{player}'s games", player=text.name(names, user_id)),
            *entries,
            pager(found.number, found.pages, "history", user_id),
        ]
    )


def replay(details: GameDetails, number: int) -> Card:
    """Show the game after `number` moves. It plays them again, so call it in a thread."""
    total = len(details.state.moves)
    number = min(max(number, 0), total)
    stage = details.state.rewind(number)
    told = narration.story(
        [stage.last_move] if stage.last_move else [], headlines.players(details), stage.rules
    )
    where = _("Move {number} of {total}", number=number, total=total)
    ending = headlines.result(details) if number == total else None
    return _replay(
        details,
        number,
        position.board(stage, details.style, bottom=details.bottom),
        text.lines(where, told, ending),
    )


def filming(details: GameDetails) -> Callable[[], bytes]:
    return partial(render_game_and_forget, details.state, bottom=details.bottom)


def film(details: GameDetails, drawn: bytes) -> Card:
    game = details.state
    alt = _("The whole game, move by move.") + " " + position.alt_text(game, True)
    picture = Picture(alt, lambda: drawn)
    return _replay(details, len(game.moves), picture, headlines.result(details))


def _replay(details: GameDetails, number: int, picture: Part, caption: str) -> Card:
    game_id, total = details.game.id, len(details.state.moves)
    return Card(
        [
            text.lines(text.small(headlines.heading(details.game)), headlines.versus(details)),
            picture,
            caption,
            # Translators: A short button: one move on.
            stepper(number, total, _("Forward"), "step", game_id),
            [
                # Translators: A button that shows the whole game as an animation.
                button(_("Play as GIF"), "film", game_id, disabled=not total),
                # Translators: A short button: the computer goes over the game's mistakes.
                button(_("Review"), "review", game_id, disabled=not total),
                # Translators: A short button that opens a board on which to try moves.
                button(_("Study"), "study_game", game_id, number),
                position.rules_button(details.game.rules),
            ],
        ]
    )
