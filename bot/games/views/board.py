"""The board message of a game."""

from dataclasses import replace

from bot.chat import text
from bot.chat.message import Card, Part, button
from bot.games.rules import clocks
from bot.games.rules.details import GameDetails
from bot.games.views import controls, headlines, matches, narration, phrases, position
from bot.i18n import N_, _, ngettext, speaking
from engine import Side
from storage.games import COMPUTER, Status, StoredGame
from storage.people import BoardStyle

_STATUS: dict[Status, str] = {
    "declined": N_("The offer was declined or withdrawn."),
    "undone": N_("A move was undone."),
    "extended": N_("I could not reach the player to move, so they have more time, this once."),
    "restored": N_("This game was restored from a backup, and any later moves were lost."),
    "waiting": N_(
        "The computer is waiting, because its move here would help you in a rated game or the "
        "duel. It plays once that game has moved on."
    ),
}


def live(details: GameDetails) -> Card:
    """The one shared board of a game, with its buttons."""
    with speaking(details.message.language):
        buttons = controls.under(details)
        return Card([*_body(details, details.style), *buttons], framed=False)


def private(details: GameDetails) -> Card:
    """A board to play from, for a player who is away from the shared one."""
    shared = text.labelled(_("shared board"), text.link(details.message))
    where = text.small(
        _("Only you see this. **Refresh** catches up with the {board}.", board=shared)
    )
    buttons = controls.under(details, is_copy=True)
    return Card([*_body(details, details.style), *buttons, where], framed=False)


def copy(details: GameDetails, style: BoardStyle) -> Card:
    """A private look at a game, which cannot be played from."""
    notation = text.small(_("Position: `{position}`", position=details.state.named_notation()))
    rules = [position.rules_button(details.game.rules)]
    return Card([*_body(details, style), notation, rules])


def watched(details: GameDetails, until: int) -> Card:
    """A spectator's copy, which follows the game until its token runs out."""
    if details.game.result:
        return copy(details, details.style)
    lasts = _(
        "Live until {time}. **Keep watching** adds more time, and the {board} is always live.",
        time=text.time_of_day(until),
        board=text.labelled(_("shared board"), text.link(details.message)),
    )
    buttons = [
        *(controls.ask_why(details) or [position.rules_button(details.game.rules)]),
        button(_("Keep watching"), "keep_watching", details.game.id),
    ]
    return Card([*_body(details, details.style), buttons, text.small(lasts)], framed=False)


def about_to_start(details: GameDetails, now: int) -> GameDetails:
    """A clock that starts with this board is drawn as running."""
    game = details.game
    return replace(details, game=clocks.started(game, now)) if clocks.is_stopped(game) else details


def link(details: GameDetails) -> str:
    return text.labelled(_("Go to the board"), text.link(details.message))


def status(game: StoredGame) -> str | None:
    return _(_STATUS[game.status]) if game.status and not game.result else None


def _body(details: GameDetails, style: BoardStyle) -> list[Part]:
    game, state = details.game, details.state
    in_words = style == "text" or "text" in details.styles
    picture = position.board(
        state,
        style,
        moves=details.latest,
        stopped=bool(game.result) and not state.is_over,
        bottom=details.bottom,
        brief=game.increment is not None,
        names=[text.bare_name(details.names, player) for player in game.players],
    )
    heading = text.dotted(headlines.heading(game), _round(details))
    score = matches.score(details) or _wins(details)
    return [
        text.lines(text.small(heading), score, _seats(details) if in_words else None),
        picture,
        position.text_board(state) if in_words and style != "text" else "",
        text.lines(_what_happened(details, in_words), _what_now(details), _fair_start(game)),
    ]


def _what_happened(details: GameDetails, in_words: bool) -> str | None:
    game, names = details.game, headlines.players(details)
    if game.offer:
        return headlines.offered(details)
    if game.status == "undone" or (game.result and not details.state.is_over and not in_words):
        return status(game)
    # With no picture, the words have to say where the seeds went.
    told = (narration.story if in_words else narration.brief)(
        details.latest, names, details.state.rules
    )
    return text.sentences(told, status(game))


def _what_now(details: GameDetails) -> str:
    game, side, names = details.game, details.state.turn, headlines.players(details)
    if game.result or side is None:
        outcome = (
            headlines.outcome if details.state.is_over and not game.voided else headlines.result
        )
        return text.lines(outcome(details), matches.outcome(details), *details.footnotes)
    if game.mover_id == COMPUTER:
        return "" if game.status else f"{phrases.SHAPES[side]} " + _("The computer is thinking…")
    mover = text.sentences(
        phrases.SHAPES[side], _("{player} to move", player=names[side]), _countdown(game)
    )
    # Only the waiting player's time stands still, so only theirs can be written out.
    left = f"`{game.other_left // 60}:{game.other_left % 60:02}`" if game.increment else None
    waiting = text.sentences(phrases.SHAPES[side.other], names[side.other], left)
    # The line above has usually just named them.
    is_named = any(move.side is side.other for move in details.latest) and not game.status
    # Two clocks do not fit one line of a phone.
    return text.lines(mover, waiting) if left else text.dotted(mover, None if is_named else waiting)


def _countdown(game: StoredGame) -> str | None:
    if game.deadline:
        return "⏱️ " + text.relative(game.deadline)
    return "⏸️ " + _("clock paused") if game.clock else None


def _seats(details: GameDetails) -> str:
    names = headlines.players(details)
    seats = (f"{phrases.SHAPES[side]} {names[side]} ({phrases.side_name(side)})" for side in Side)
    return text.small(text.dotted(*seats))


def _round(details: GameDetails) -> str | None:
    state = details.state
    if state.rules.rounds == 1 or details.game.result:
        return None
    return _("Round {n} of {total}", n=state.position.round, total=state.rules.rounds)


def _fair_start(game: StoredGame) -> str | None:
    """Until each player has had a turn in which to read it."""
    if not game.fair or game.both_moved or game.result:
        return None
    if game.duel_day:
        return text.small(
            _("Everyone has this start today. You have one try and no hints: win by all you can.")
        )
    return text.small(_("A fair start: the seeds are laid out so that neither side is favoured."))


def _wins(details: GameDetails) -> str | None:
    wins = details.wins
    if not wins:
        return None
    south, north = (wins.get(player, 0) for player in details.game.players)
    names = headlines.players(details)
    score = f"{names[Side.SOUTH]} {south}–{north} {names[Side.NORTH]}"
    draws = ngettext("{n} draw", "{n} draws", wins[None]) if None in wins else None
    return text.small(text.dotted(_("Games won: {score}", score=score), draws))
