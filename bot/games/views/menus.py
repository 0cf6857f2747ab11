"""The private buttons behind More, and what they ask and answer."""

from bot.chat import text
from bot.chat.message import Note, Style, button
from bot.games.rules.details import GameDetails
from bot.games.rules.turns import Ending
from bot.games.views import controls, headlines, matches, position
from bot.i18n import _, pgettext
from storage import duels


def more(details: GameDetails, user_id: int) -> Note:
    game, buttons = details.game, []
    here = (game.id, game.revision)
    if user_id in game.players and not game.result:
        if not game.level:
            # Translators: A short button that offers a draw.
            buttons.append(button(pgettext("button", "Draw"), "offer", *here, "draw"))
        if game.has_moved(user_id) and game.level and not game.duel_day:
            # Translators: A short button that takes back a move.
            buttons.append(button(_("Undo"), "undo", *here))
        elif game.has_moved(user_id) and not (game.rated or game.level):
            buttons.append(button(_("Undo"), "offer", *here, "takeback"))
        # Translators: A short button that gives up the game.
        buttons.append(button(_("Resign"), "resign", game.id))
    # Translators: A short button that shows the board in words.
    buttons += [
        button(pgettext("button", "Text"), "text", game.id),
        position.rules_button(game.rules),
    ]
    is_far = user_id in game.players and game.side_of(user_id) != game.facing
    if is_far and not (game.result or game.level):
        buttons.insert(0, controls.own_side(game))
    about = text.lines(
        matches.score(details) or headlines.versus(details), text.small(headlines.heading(game))
    )
    return Note(about, buttons)


def confirm_resign(details: GameDetails, user_id: int) -> Note:
    game = details.game
    return Note(
        _what_resigning_does(details, user_id),
        [
            button(_("Resign"), "confirm_resign", game.id, style=Style.danger),
            button(_("Keep playing"), "dismiss"),
        ],
    )


def done(details: GameDetails) -> Note:
    game = details.game
    if game.reason == Ending.RESIGNED or (
        game.reason == Ending.FORFEIT and game.winner is not None
    ):
        # Translators: {game} is the game's number.
        return Note(_("You resigned game {game}.", game=game.id))
    if game.result:
        return Note(headlines.result(details))
    return Note(_("Your offer is on the board.") if game.offer else _("A move was undone."))


def _what_resigning_does(details: GameDetails, user_id: int) -> str:
    game = details.game
    if game.duel_day and game.both_moved:
        # Translators: {margin} is a difference in seeds, such as "−12". The table is the duel's
        # ranking.
        return _(
            "Resign the duel? The computer gets all the seeds that are left, so your margin on "
            "the table will be {margin}. You have no second try.",
            margin=text.bold(text.signed(duels.margin_at(details.state.position))),
        )
    if game.duel_day:
        return _(
            "Resign the duel? You have not both moved, so it is aborted. That uses up your only "
            "try at it, and scores nothing."
        )
    if game.both_moved or game.tournament_id:
        opponent = headlines.players(details)[game.side_of(user_id).other]
        # Translators: {game} is the game's number.
        return _("Resign game {game}? {player} will win.", game=game.id, player=opponent)
    return _("Resign game {game}? You have not both moved, so it is aborted.", game=game.id)
