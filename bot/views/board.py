"""The board message of a game."""

from bot.i18n import _, ngettext, speaking
from bot.services.games.details import GameDetails
from bot.services.rankings.ratings import is_provisional
from bot.views import (
    clocks,
    controls,
    endings,
    headlines,
    narration,
    position,
    text,
    tournament_news,
)
from bot.views.actions import Action
from bot.views.message import Card, Part, button
from engine import Side
from engine.steps import NewRound
from storage.games import COMPUTER
from storage.people import BoardStyle
from storage.ratings import RatingChange


def live(details: GameDetails) -> Card:
    """The one shared board of a game, with its buttons."""
    row = details.stored
    with speaking(details.posting.language):
        buttons = controls.after_game(details) if row.result else controls.in_play(details)
        return Card([*_body(details, details.style), *buttons], framed=False)


def private(details: GameDetails) -> Card:
    """A board to play from, for a player who is away from the shared one."""
    row = details.stored
    buttons = controls.after_game(details) if row.result else controls.in_play(details)
    link = text.labelled(_("shared board"), text.link(details.posting))
    where = text.small(_("Only you see this. It does not follow the {board}.", board=link))
    refresh = [] if row.result else [button(_("Refresh"), Action.REFRESH, row.id)]
    return Card([*_body(details, details.style), *buttons, where, refresh], framed=False)


def copy(details: GameDetails, style: BoardStyle) -> Card:
    """A private look at a game, which cannot be played from."""
    notation = text.small(_("Position: `{position}`", position=details.game.named_notation()))
    rules = [position.rules_button(details.stored.rules)]
    return Card([*_body(details, style), notation, rules])


def _body(details: GameDetails, style: BoardStyle) -> list[Part]:
    row, game, names = details.stored, details.game, headlines.players(details)
    stopped = bool(row.result) and not game.is_over
    seats = (f"{text.SHAPES[side]} {names[side]} ({text.side_name(side)})" for side in Side)
    in_words = style == "text" or "text" in details.styles
    # Under a resignation, "That earns an extra move" would only mislead.
    told = [] if stopped and not in_words else details.latest
    return [
        headlines.result(details) if row.result else "",
        text.lines(
            text.small(headlines.heading(row)),
            text.small(text.dotted(*seats)),
            _wins(details),
            _round(details),
        ),
        position.board(
            game,
            style,
            moves=details.latest,
            stopped=stopped,
            bottom=details.bottom,
            brief=row.increment is not None,
        ),
        position.text_board(game) if in_words and style != "text" else "",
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
    south, north = (wins.get(player, 0) for player in details.stored.players)
    names = headlines.players(details)
    score = f"{names[Side.SOUTH]} {south}–{north} {names[Side.NORTH]}"
    draws = ngettext("{n} draw", "{n} draws", wins[None]) if None in wins else None
    return text.small(text.dotted(_("Games won: {score}", score=score), draws))


def _round(details: GameDetails) -> str | None:
    game = details.game
    if game.rules.rounds == 1 or details.stored.result:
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
    row, side = details.stored, details.game.turn
    if row.result or side is None:
        changes = (_rating_change(details, change) for change in details.changes)
        provisional = any(is_provisional(change.games) for change in details.changes)
        legend = text.small(_("? marks a provisional rating.")) if provisional else None
        waiting = tournament_news.round_status(details.progress) if details.progress else None
        return text.lines(*changes, legend, waiting)
    if row.mover_id == COMPUTER:
        return f"{text.SHAPES[side]} " + _("The computer is thinking…")
    notices = {
        "declined": _("The offer was declined or withdrawn."),
        "undone": _("A move was undone."),
        "random": text.small(
            _(
                "The computer played at random, as this is close to a rated game in play or "
                "today's puzzle. This game won't count on the leaderboard."
            )
        ),
    }
    return text.lines(
        notices[row.notice] if row.notice else None,
        f"{text.SHAPES[side]} " + _("{player} to move.", player=headlines.players(details)[side]),
        clocks.both(details.clock, side, headlines.players(details)) if details.clock else None,
        clocks.status(details.clock) if details.clock else None,
    )


def _rating_change(details: GameDetails, change: RatingChange) -> str:
    return _(
        "{player}: rating {rating} ({change})",
        player=text.name(details.names, change.user_id),
        rating=text.rating(change.after, change.games),
        change=text.signed(round(change.after) - round(change.before)),
    )
