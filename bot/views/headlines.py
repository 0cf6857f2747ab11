"""A game in a line: what it is, who plays, and how it ended."""

from bot.i18n import _, ngettext
from bot.services.games.details import GameDetails
from bot.services.games.offers import before_last_move
from bot.services.games.turns import Ending
from bot.views import (
    endings,
    text,
    unrated,
    variants,
)
from engine import Side
from storage.games import StoredGame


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
