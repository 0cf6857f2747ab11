"""The board message of a game."""

from dataclasses import replace

from bot.chat import text
from bot.chat.message import Card, Part, button
from bot.games.rules import clocks
from bot.games.rules.details import GameDetails
from bot.games.views import controls, endings, headlines, matches, narration, phrases, position
from bot.i18n import N_, _, speaking
from storage.games import COMPUTER, Status, StoredGame
from storage.people import BoardStyle

_STATUS: dict[Status, str] = {
    "draw_declined": N_("The draw offer was declined."),
    "draw_withdrawn": N_("The draw offer was withdrawn."),
    "undo_declined": N_("The request to undo was declined."),
    "undo_withdrawn": N_("The request to undo was withdrawn."),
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


def under_an_alert(details: GameDetails, *, names_mover: bool) -> Card:
    """Show the shared board without what its alert has said, and with the last turn first.

    A notification shows only the first lines. The score is last, and so is beside the picture.
    """
    with speaking(details.message.language):
        in_words = _is_in_words(details, details.style)
        said = text.lines(
            _what_happened(details, in_words),
            _to_move(details) if names_mover else None,
            _times(details),
            _small_print(details, in_words),
            text.small(round_) if (round_ := _round(details)) else None,
            headlines.scoreline(details, with_sides=in_words),
        )
        parts = [said, *_position(details, details.style), *controls.under(details)]
        return Card(parts, framed=False)


def private(details: GameDetails) -> Card:
    """A board to play from, for a player who is away from the shared one."""
    where = text.small(
        # Translators: **Refresh** is a button. Keep the link's brackets: [words]({url}).
        _(
            "Only you see this. **Refresh** catches up with the [shared board]({url}).",
            url=text.link(details.message),
        )
    )
    buttons = controls.under(details, is_copy=True)
    return Card([*_body(details, details.style), *buttons, where], framed=False)


def copy(details: GameDetails, style: BoardStyle) -> Card:
    """A private look at a game, which cannot be played from."""
    # Translators: {position} is a position in notation.
    notation = text.small(_("Position: `{position}`", position=details.state.named_notation()))
    rules = [position.rules_button(details.game.rules)]
    return Card([*_body(details, style), notation, rules])


def watched(details: GameDetails, until: int) -> Card:
    """A spectator's copy, which follows the game until its token runs out."""
    if details.game.result:
        return copy(details, details.style)
    # Translators: {time} is such as "14:30". **Keep watching** is a button. Keep the link's
    # brackets: [words]({url}).
    lasts = _(
        "Live until {time}. **Keep watching** adds more time, and the [shared board]({url}) is "
        "always live.",
        time=text.time_of_day(until),
        url=text.link(details.message),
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
    in_words = _is_in_words(details, style)
    heading = text.small(text.dotted(headlines.short_heading(details.game), _round(details)))
    return [
        text.lines(heading, _ending(details), headlines.scoreline(details, with_sides=in_words)),
        *_position(details, style),
        text.lines(
            _what_happened(details, in_words), _what_now(details), _small_print(details, in_words)
        ),
    ]


def _is_in_words(details: GameDetails, style: BoardStyle) -> bool:
    return style == "text" or "text" in details.styles


def _position(details: GameDetails, style: BoardStyle) -> list[Part]:
    game, state = details.game, details.state
    picture = position.board(
        state,
        style,
        moves=details.latest,
        stopped=bool(game.result) and not state.is_over,
        bottom=details.bottom,
        brief=game.increment is not None,
        names=[text.bare_name(details.names, player) for player in game.players],
    )
    needs_both = style != "text" and _is_in_words(details, style)
    return [picture, position.text_board(state) if needs_both else ""]


def _ending(details: GameDetails) -> str | None:
    """Say who won, and how the two now stand. A match has a score of its own."""
    game = details.game
    if not game.result:
        return None
    if game.voided or game.result == "aborted":
        return text.lines(headlines.result(details), matches.outcome(details))
    return text.lines(
        text.sentences(headlines.winner(details), headlines.why_stopped(details)),
        matches.outcome(details) or headlines.running_score(details),
    )


def _what_happened(details: GameDetails, in_words: bool) -> str:
    """Tell the last turn, and then whatever has happened since."""
    game, state, names = details.game, details.state, headlines.players(details)
    # With no picture, the words have to say where the seeds went.
    told = (narration.story if in_words else narration.brief)(details.latest, names, state.rules)
    if game.status == "undone":
        # In the usual order, the turn that is told would seem to be the one undone.
        # Translators: It follows "A move was undone." {turn} is whole sentences that tell the
        # turn before.
        said = text.sentences(status(game), told and _("Before it: {turn}", turn=told))
    else:
        said = text.lines(text.sentences(told, endings.no_next_round(state, names)), status(game))
    return text.lines(said, headlines.offered(details) if game.offer else None)


def _what_now(details: GameDetails) -> str:
    game, side = details.game, details.state.turn
    if game.result or side is None:
        return text.lines(*details.footnotes, details.event.note if details.event else None)
    if game.mover_id == COMPUTER:
        return "" if game.status else f"{phrases.SHAPES[side]} " + _("The computer is thinking…")
    return text.lines(_to_move(details), _times(details))


def _to_move(details: GameDetails) -> str:
    side = details.state.turn
    assert side is not None
    # A second clock takes a word, which the shorter phrase gives back.
    # Translators: Whose turn it is. Keep both short, as clocks follow.
    said = N_("{player}'s move") if details.game.increment else N_("{player} to move")
    return text.sentences(phrases.SHAPES[side], _(said, player=headlines.players(details)[side]))


def _times(details: GameDetails) -> str:
    game, side = details.game, details.state.turn
    assert side is not None
    # Only the waiting player's time stands still, so only theirs can be written out.
    left = f"`{game.other_left // 60}:{game.other_left % 60:02}`"
    waiting = f"{phrases.SHAPES[side.other]}\u00a0{left}" if game.increment else None
    return text.dotted(_countdown(game), waiting)


def _countdown(game: StoredGame) -> str | None:
    if game.deadline:
        # Translators: {when} is a countdown that Discord words, such as "in 5 minutes".
        return "⏱️ " + _("Deadline {when}", when=text.relative(game.deadline))
    return "⏸️ " + _("Clock paused") if game.clock else None


def _small_print(details: GameDetails, in_words: bool) -> str | None:
    """Give the game's terms. Beside a picture they are left out once play is under way."""
    game = details.game
    if game.both_moved and not (game.result or in_words):
        return None
    said = (matches.score(details), headlines.small_print(game), _fair_start(game))
    return text.lines(*(text.small(line) for line in said if line))


def _round(details: GameDetails) -> str | None:
    state = details.state
    if state.rules.rounds == 1 or details.game.result:
        return None
    # Translators: A round of one game, not of a tournament.
    return _("Round {n} of {total}", n=state.position.round, total=state.rules.rounds)


def _fair_start(game: StoredGame) -> str | None:
    """Explain a fair start, until each player has had a turn in which to read it."""
    if not game.fair or game.both_moved or game.result:
        return None
    if game.duel_day:
        return _(
            "Everyone has this start today. You have one try and no hints: win by all you can."
        )
    return _("A fair start: the seeds are laid out so that neither side is favoured.")
