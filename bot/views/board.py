"""The board message of a game."""

from bot.i18n import _, ngettext, speaking
from bot.services.games.details import GameDetails
from bot.services.games.offers import before_last_move
from bot.services.games.turns import Ending
from bot.services.rankings.ratings import is_provisional
from bot.views import (
    clocks,
    endings,
    narration,
    position,
    text,
    tournament_news,
    unrated,
    variants,
    why,
)
from bot.views.actions import Action
from bot.views.message import Button, Card, Note, Part, Row, Style, button
from engine import Side
from engine.steps import NewRound
from storage.games import COMPUTER, StoredGame
from storage.people import BoardStyle
from storage.ratings import RatingChange

_ACROSS_A_PHONE = 4


def live(details: GameDetails) -> Card:
    """The one shared board of a game, with its buttons."""
    row = details.stored
    with speaking(details.posting.language):
        controls = _after_game(details) if row.result else _controls(details)
        return Card([*_body(details, details.style), *controls], framed=False)


def private(details: GameDetails) -> Card:
    """A board to play from, for a player who is away from the shared one."""
    row = details.stored
    controls = _after_game(details) if row.result else _controls(details)
    link = text.labelled(_("shared board"), text.link(details.posting))
    where = text.small(_("Only you see this. It does not follow the {board}.", board=link))
    refresh = [] if row.result else [button(_("Refresh"), Action.REFRESH, row.id)]
    return Card([*_body(details, details.style), *controls, where, refresh], framed=False)


def copy(details: GameDetails, style: BoardStyle) -> Card:
    """A private look at a game, which cannot be played from."""
    notation = text.small(_("Position: `{position}`", position=details.game.named_notation()))
    rules = [position.rules_button(details.stored.rules)]
    return Card([*_body(details, style), notation, rules])


def confirm_resign(details: GameDetails, user_id: int) -> Note:
    row = details.stored
    opponent = players(details)[row.side_of(user_id).other]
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
            text.small(heading(details.stored)),
            versus(details),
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


def players(details: GameDetails) -> list[str]:
    return [text.name(details.names, user_id) for user_id in details.stored.players]


def versus(details: GameDetails) -> str:
    return text.dotted(*(f"{text.SHAPES[side]} {players(details)[side]}" for side in Side))


def heading(row: StoredGame) -> str:
    return text.dotted(
        variants.title(row.rules, row.fair),
        _(variants.LEVELS[row.level]) if row.level else text.rated(row.rated),
        _("Set-up position") if row.start and not row.fair else None,
        unrated.because(row),
        _("Tournament round {n}", n=row.round) if row.round else None,
        _("Game {game}", game=row.id),
    )


def result(details: GameDetails) -> str:
    """Who won and why."""
    row, game, names = details.stored, details.game, players(details)
    if row.voided:
        return _("A server manager voided this game. It counts for nothing.")
    if row.result == "aborted":
        return unrated.aborted(row)
    south, north = game.position.stores
    # The winner's seeds come first, even if a resignation makes them the fewer.
    won, lost = (north, south) if row.winner is Side.NORTH else (south, north)
    score = f"{won}–{lost}"
    if row.winner is None:
        outcome = "🤝 " + (_("A draw, {score}.", score=score) if game.is_over else _("A draw."))
    elif game.is_over:
        outcome = "🏆 " + _("{player} wins {score}.", player=names[row.winner], score=score)
    else:
        outcome = "🏆 " + _("{player} wins.", player=names[row.winner])
    if game.is_over:
        return text.sentences(outcome, endings.game_over(game, names))
    return text.sentences(outcome, _why_stopped(details), _("The score was {score}.", score=score))


def offered(details: GameDetails) -> str:
    row = details.stored
    assert row.offer_by is not None
    player = text.name(details.names, row.offer_by)
    if row.offer == "draw" and row.tournament_id and not row.both_moved:
        return _(
            "{player} offers a draw. Until both have moved, both would forfeit.", player=player
        )
    if row.offer == "draw":
        return _("{player} offers a draw.", player=player)
    return ngettext(
        "{player} asks to undo their last move, which goes back {n} move.",
        "{player} asks to undo their last move, which goes back {n} moves.",
        len(row.moves) - len(before_last_move(row, row.offer_by)),
        player=player,
    )


def what_next(row: StoredGame) -> Row:
    rematch = button(_("Rematch"), Action.REMATCH, row.id, style=Style.primary)
    may_rematch = not (row.tournament_id or row.rematched) and min(row.players) >= COMPUTER
    review = [button(_("Review"), Action.REVIEW, row.id)] if row.moves else []
    return [*([rematch] if may_rematch else []), *review]


def _why_stopped(details: GameDetails) -> str | None:
    row = details.stored
    loser = "" if row.winner is None else players(details)[row.winner.other]
    match row.reason:
        case Ending.RESIGNED:
            return _("{player} resigned.", player=loser)
        case Ending.TIMEOUT:
            return _("{player} ran out of time.", player=loser)
        case Ending.FORFEIT:
            return _("{player} forfeited.", player=loser)
        case Ending.AGREED:
            return _("Both players agreed to it.")
    return None


def _body(details: GameDetails, style: BoardStyle) -> list[Part]:
    row, game, names = details.stored, details.game, players(details)
    stopped = bool(row.result) and not game.is_over
    seats = (f"{text.SHAPES[side]} {names[side]} ({text.side_name(side)})" for side in Side)
    in_words = style == "text" or "text" in details.styles
    # Under a resignation, "That earns an extra move" would only mislead.
    told = [] if stopped and not in_words else details.latest
    return [
        result(details) if row.result else "",
        text.lines(
            text.small(heading(row)),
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
    names = players(details)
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
            return endings.new_round(move, players(details), pictured=pictured) if untold else None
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
        f"{text.SHAPES[side]} " + _("{player} to move.", player=players(details)[side]),
        clocks.both(details.clock, side, players(details)) if details.clock else None,
        clocks.status(details.clock) if details.clock else None,
    )


def _rating_change(details: GameDetails, change: RatingChange) -> str:
    return _(
        "{player}: rating {rating} ({change})",
        player=text.name(details.names, change.user_id),
        rating=text.rating(change.after, change.games),
        change=text.signed(round(change.after) - round(change.before)),
    )


def _controls(details: GameDetails) -> list[Part]:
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


def _offer(details: GameDetails) -> list[Part]:
    row = details.stored
    if row.offer is None:
        return []
    asked = (row.id, row.revision, row.offer)
    return [
        offered(details),
        [
            button(_("Accept"), Action.ANSWER, *asked, 1, style=Style.success),
            button(_("Decline"), Action.ANSWER, *asked, 0),
        ],
    ]


def _after_game(details: GameDetails) -> list[Part]:
    return [[*what_next(details.stored), *_reference(details)]]


def _reference(details: GameDetails) -> list[Button]:
    row, count = details.stored, len(details.latest)
    asking = [why.ask(row.id, len(row.moves), count)] if count else []
    return [*asking, button(_("Text"), Action.TEXT, row.id)]
