"""The board message of a game."""

from bot.i18n import _, speaking
from bot.services.matches import Match
from bot.services.ratings import is_provisional
from bot.services.turns import Reason, has_moved
from bot.views import narration, position, text, variants
from bot.views.actions import Action
from bot.views.message import Card, Note, Part, Row, Style, button
from engine import EndReason, Side
from storage.models import COMPUTER, BoardStyle, GameRow, RatingChange


def live(match: Match) -> Card:
    """The one shared board of a game, with its buttons."""
    row = match.row
    with speaking(row.language):
        controls = [_after_game(row)] if row.result else _controls(match)
        return Card([*_body(match, match.style), *controls], _colour(match))


def copy(match: Match, style: BoardStyle) -> Card:
    """A private look at a game, which cannot be played from."""
    notation = text.small(_("Position: `{position}`", position=match.game.notation()))
    rules = [position.rules_button(match.row.rules)]
    return Card([*_body(match, style), notation, rules], _colour(match))


def confirm_resign(match: Match, user_id: int) -> Note:
    row = match.row
    opponent = players(match)[row.side_of(user_id).other]
    return Note(
        _("Resign game {game}? {player} will win.", game=row.id, player=opponent),
        [
            button(_("Resign"), Action.CONFIRM_RESIGN, row.id, style=Style.danger),
            button(_("Keep playing"), Action.DISMISS),
        ],
    )


def resigned(row: GameRow) -> Note:
    return Note(_("You resigned game {game}.", game=row.id))


def confirm_void(match: Match) -> Note:
    return Note(
        text.lines(
            text.small(heading(match.row)),
            versus(match),
            _("Void this game? It will count for nothing. This cannot be undone."),
        ),
        [
            button(_("Void"), Action.VOID, match.row.id, style=Style.danger),
            button(_("Keep it"), Action.DISMISS),
        ],
    )


def voided(row: GameRow) -> Note:
    return Note(
        _("Game {game} is void, and ratings are as if it had not been played.", game=row.id)
    )


def dismissed() -> Note:
    return Note(_("Nothing was changed."))


def players(match: Match) -> list[str]:
    return [text.name(match.names, user_id) for user_id in match.row.players]


def versus(match: Match) -> str:
    return text.dotted(*(f"{text.SHAPES[side]} {players(match)[side]}" for side in Side))


def heading(row: GameRow) -> str:
    return text.dotted(
        variants.title(row.rules),
        _(variants.LEVELS[row.level]) if row.level else text.rated(row.rated),
        _("Daily limit reached") if row.meant_rated and not (row.rated or row.result) else None,
        _("Tournament round {n}", n=row.round) if row.round else None,
        _("Game {game}", game=row.id),
    )


def result(match: Match) -> str:
    """Who won and why."""
    row, names = match.row, players(match)
    if row.voided:
        return _("A server manager voided this game. It counts for nothing.")
    if row.reason == Reason.CALLED_OFF:
        return _("Called off, because the tournament was cancelled.")
    if row.result == "aborted":
        return _("Aborted: time ran out before both players had moved. No rating changes.")
    if row.winner is None:
        outcome, loser = "🤝 " + _("A draw."), ""
    else:
        outcome, loser = (
            "🏆 " + _("{player} wins.", player=names[row.winner]),
            names[row.winner.other],
        )
    match row.reason:
        case Reason.RESIGNED:
            why = _("{player} resigned.", player=loser)
        case Reason.TIMEOUT:
            why = _("{player} ran out of time.", player=loser)
        case Reason.FORFEIT:
            why = _("{player} forfeited.", player=loser)
        case Reason.AGREED:
            why = _("Both players agreed to it.")
        case reason:
            why = _(narration.END_REASONS[EndReason(str(reason))])
    return f"{outcome} {why}"


def _body(match: Match, style: BoardStyle) -> list[Part]:
    game, names = match.game, players(match)
    rounds, stopped = game.rules.rounds, bool(match.row.result) and not game.is_over
    scores = (
        f"{text.SHAPES[side]} {names[side]} · {text.side_name(side)} · "
        + _("{n} in store", n=game.position.stores[side])
        for side in Side
    )
    in_round = (
        _("Round {n} of {rounds}", n=game.position.round, rounds=rounds)
        if rounds > 1 and not game.is_over
        else None
    )
    return [
        text.lines(text.small(text.dotted(heading(match.row), in_round)), *scores),
        position.board(game, style, moves=len(match.latest), stopped=stopped),
        text.lines(narration.story(match.latest, names), _status(match)),
    ]


def _status(match: Match) -> str:
    row, side = match.row, match.game.turn
    if row.result or side is None:
        changes = (_rating_change(match, change) for change in match.changes)
        provisional = any(is_provisional(change.games) for change in match.changes)
        legend = text.small(_("? marks a provisional rating.")) if provisional else None
        return text.lines(result(match), *changes, legend)
    if row.mover_id == COMPUTER:
        return f"{text.SHAPES[side]} " + _("The computer is thinking…")
    notices = {
        "declined": _("The offer was declined or withdrawn."),
        "undone": _("A move was undone."),
    }
    return text.lines(
        notices[row.notice] if row.notice else None,
        f"{text.SHAPES[side]} " + _("{player} to move.", player=players(match)[side]),
        text.small(_("Time runs out {when}.", when=text.relative(row.deadline)))
        if row.deadline
        else None,
    )


def _rating_change(match: Match, change: RatingChange) -> str:
    return _(
        "{player}: rating {rating} ({change})",
        player=text.name(match.names, change.user_id),
        rating=text.rating(change.after, change.games),
        change=text.signed(round(change.after) - round(change.before)),
    )


def _colour(match: Match) -> int | None:
    side = match.row.winner if match.row.result else match.game.turn
    return None if side is None else text.COLOURS[side]


def _controls(match: Match) -> list[Part]:
    row = match.row
    here = (row.id, row.revision)
    if row.level:
        extras = [button(_("Hint"), Action.HINT, row.id)]
        if has_moved(row, row.opponent_of(COMPUTER)):
            extras.append(button(_("Undo"), Action.UNDO, *here))
    else:
        extras = [button(_("Draw"), Action.OFFER, *here, "draw")]
        if row.moves and not row.rated:
            extras.append(button(_("Undo"), Action.OFFER, *here, "takeback"))
    pits = position.move_buttons(match.game, Action.PIT, *here) if row.mover_id != COMPUTER else []
    resign = button(_("Resign"), Action.RESIGN, row.id)
    return [*pits, [*extras, resign, *_reference(row)], *_offer(match)]


def _offer(match: Match) -> list[Part]:
    row = match.row
    if row.offer is None or row.offer_by is None:
        return []
    player = text.name(match.names, row.offer_by)
    asked = (row.id, row.revision, row.offer)
    return [
        _("{player} offers a draw.", player=player)
        if row.offer == "draw"
        else _("{player} asks to undo their last move.", player=player),
        [
            button(_("Accept"), Action.ANSWER, *asked, 1, style=Style.success),
            button(_("Decline"), Action.ANSWER, *asked, 0),
        ],
    ]


def _after_game(row: GameRow) -> Row:
    rematch = button(_("Rematch"), Action.REMATCH, row.id, style=Style.primary)
    may_rematch = not row.tournament_id and min(row.players) >= COMPUTER
    review = [button(_("Review"), Action.REVIEW, row.id)] if row.moves else []
    return [*([rematch] if may_rematch else []), *review, *_reference(row)]


def _reference(row: GameRow) -> Row:
    return [button(_("Text"), Action.TEXT, row.id), position.rules_button(row.rules)]
