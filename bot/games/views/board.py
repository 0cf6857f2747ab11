"""The board message of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.chat import text
from bot.chat.message import Card, Note, Part, Style, button
from bot.games.rules import clocks
from bot.games.rules.details import GameDetails
from bot.games.views import controls, endings, headlines, narration, phrases, position
from bot.i18n import N_, _, ngettext, speaking
from engine import Side
from engine.steps import NewRound
from storage.games import COMPUTER, Status, StoredGame
from storage.people import BoardStyle

_STATUS: dict[Status, str] = {
    "declined": N_("The offer was declined or withdrawn."),
    "undone": N_("A move was undone."),
    "extended": N_("I could not reach the player to move, so they have more time, this once."),
    "waiting": N_(
        "The computer is waiting, because it is your move at this position in a rated game. "
        "It plays once you have moved there."
    ),
}


def live(details: GameDetails) -> Card:
    """The one shared board of a game, with its buttons."""
    with speaking(details.message.language):
        buttons = controls.under(details)
        return Card([*_body(details, details.style), *buttons], framed=False)


def private(details: GameDetails) -> Card:
    """A board to play from, for a player who is away from the shared one."""
    game = details.game
    buttons = controls.under(details)
    shared = text.labelled(_("shared board"), text.link(details.message))
    where = text.small(_("Only you see this. It does not follow the {board}.", board=shared))
    refresh = [] if game.result else [button(_("Refresh"), "refresh", game.id)]
    return Card([*_body(details, details.style), *buttons, where, refresh], framed=False)


def copy(details: GameDetails, style: BoardStyle) -> Card:
    """A private look at a game, which cannot be played from."""
    notation = text.small(_("Position: `{position}`", position=details.state.named_notation()))
    rules = [position.rules_button(details.game.rules)]
    return Card([*_body(details, style), notation, rules])


def about_to_start(details: GameDetails, now: int) -> GameDetails:
    """A clock that starts with this board is drawn as running."""
    game = details.game
    return replace(details, game=clocks.started(game, now)) if clocks.is_stopped(game) else details


def link(details: GameDetails) -> str:
    return text.labelled(_("Go to the board"), text.link(details.message))


def confirm_resign(details: GameDetails, user_id: int) -> Note:
    game = details.game
    opponent = headlines.players(details)[game.side_of(user_id).other]
    return Note(
        _("Resign game {game}? {player} will win.", game=game.id, player=opponent)
        if game.both_moved or game.tournament_id
        else _("Resign game {game}? You have not both moved, so it is aborted.", game=game.id),
        [
            button(_("Resign"), "confirm_resign", game.id, style=Style.danger),
            button(_("Keep playing"), "dismiss"),
        ],
    )


def _body(details: GameDetails, style: BoardStyle) -> list[Part]:
    game, state, names = details.game, details.state, headlines.players(details)
    stopped = bool(game.result) and not state.is_over
    seats = (f"{phrases.SHAPES[side]} {names[side]} ({phrases.side_name(side)})" for side in Side)
    in_words = style == "text" or "text" in details.styles
    # Under a resignation, "That earns an extra move" would only mislead.
    told = [] if stopped and not in_words else details.latest
    return [
        headlines.result(details) if game.result else "",
        text.lines(
            text.small(headlines.heading(game)),
            text.small(text.dotted(*seats)),
            _wins(details),
            _round(details),
        ),
        position.board(
            state,
            style,
            moves=details.latest,
            stopped=stopped,
            bottom=details.bottom,
            brief=game.increment is not None,
        ),
        position.text_board(state) if in_words and style != "text" else "",
        text.lines(
            _round_just_begun(details, pictured=not in_words),
            narration.story(told, names, pictured=not in_words),
            _status(details),
        ),
    ]


def _wins(details: GameDetails) -> str | None:
    wins = details.wins
    if not wins:
        return None
    south, north = (wins.get(player, 0) for player in details.game.players)
    names = headlines.players(details)
    score = f"{names[Side.SOUTH]} {south}–{north} {names[Side.NORTH]}"
    draws = ngettext("{n} draw", "{n} draws", wins[None]) if None in wins else None
    return text.small(text.dotted(_("Games won: {score}", score=score), draws))


def _round(details: GameDetails) -> str | None:
    game = details.state
    if game.rules.rounds == 1 or details.game.result:
        return None
    where = _("Round {n} of {rounds}.", n=game.position.round, rounds=game.rules.rounds)
    return text.small(text.sentences(where, endings.last_count_decides(game.rules)))


def _round_just_begun(details: GameDetails, *, pictured: bool) -> str | None:
    """A round's count and the new layout stay up until both players have moved."""
    moved: set[Side] = set()
    for age, move in enumerate(reversed([move for turn in details.turns for move in turn])):
        if move.all(NewRound):
            # Among the latest moves, it is told already.
            untold = age >= len(details.latest) and len(moved) < 2
            return (
                endings.new_round(move, headlines.players(details), pictured=pictured)
                if untold
                else None
            )
        moved.add(move.side)
    return None


def _status(details: GameDetails) -> str:
    game, side = details.game, details.state.turn
    if game.result or side is None:
        return text.lines(*details.footnotes)
    status = _(_STATUS[game.status]) if game.status else None
    if game.mover_id == COMPUTER:
        return f"{phrases.SHAPES[side]} " + (status or _("The computer is thinking…"))
    players = headlines.players(details)
    return text.lines(
        status,
        f"{phrases.SHAPES[side]} " + _("{player} to move.", player=players[side]),
        *(_clock(game, side, players) if game.clock else ()),
    )


def _clock(game: StoredGame, mover: Side, players: Sequence[str]) -> Iterator[str]:
    if game.increment is not None:
        left = {mover: game.mover_left, mover.other: game.other_left}
        yield "⏱️ " + text.dotted(
            *(f"{players[side]} `{left[side] // 60}:{left[side] % 60:02}`" for side in Side)
        )
    if game.deadline:
        yield text.small(_("Time runs out {when}.", when=text.relative(game.deadline)))
    else:
        yield text.small(_("The clock is paused until Discord has the board."))
