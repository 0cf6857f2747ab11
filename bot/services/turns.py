"""How a stored game moves on. Every change of position or result goes through here."""

from dataclasses import replace
from enum import StrEnum

from bot.services import ratings
from engine import Game, Side
from storage import games, tournaments
from storage.models import COMPUTER, HOUR, MINUTE, GameRow, Result
from storage.transaction import Tx

# Whoever made a change has the computer reply and draws the board. If they never get to, the
# scheduler does after this long.
GRACE = MINUTE
# Positions this early are common to many games, and may be studied.
OPENING_MOVES = 3
ALERT_AFTER = 2 * MINUTE
SHORTEST_WARNED_CLOCK = HOUR


class Reason(StrEnum):
    """Endings away from the board. The engine's `EndReason` has the rest."""

    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    AGREED = "agreed"
    FORFEIT = "forfeit"
    CALLED_OFF = "called_off"


def win_for(side: Side | None) -> Result:
    return "draw" if side is None else ("south", "north")[side]


def has_moved(row: GameRow, user_id: int) -> bool:
    return any(letter in row.moves for letter in row.letters_of(user_id))


def both_moved(row: GameRow) -> bool:
    return all(has_moved(row, player) for player in row.players)


def acted(row: GameRow, user_id: int, now: int) -> GameRow:
    """The player is at the board, so they need no call to it."""
    if user_id == row.mover_id:
        row = replace(row, alert_at=None)
    if user_id == row.south_id:
        return replace(row, south_acted_at=now)
    return replace(row, north_acted_at=now)


def fingerprint(game: Game) -> str:
    """The pits as the mover sees them: other stores or swapped sides are no disguise."""
    pits, width = game.position.pits, game.position.width
    return ",".join(map(str, pits[width:] + pits[:width] if game.turn else pits))


def begin_turn(row: GameRow, now: int) -> GameRow:
    """Set the timers for whoever is to move."""
    think_at = now + GRACE if row.mover_id == COMPUTER else None
    row = replace(row, think_at=think_at, redraw_at=now + GRACE)
    if row.clock is None:
        return row
    deadline = now + row.clock
    warn_at = deadline - row.clock // 8 if row.clock >= SHORTEST_WARNED_CLOCK else None
    return replace(row, deadline=deadline, warn_at=warn_at)


async def advance(tx: Tx, row: GameRow, game: Game, by: int, now: int) -> GameRow:
    """Store `game` as the new position, with its result and ratings if it is over."""
    new = acted(replace(row, moves=game.moves), by, now)
    if game.turn is None:
        assert game.outcome
        ended = _ended(new, win_for(game.outcome.winner), str(game.outcome.reason), now)
        return await _save_ended(tx, row, ended)
    is_opening = len(game.moves) <= OPENING_MOVES or game.position.pits == game.start.pits
    new = replace(
        _next_revision(new, now),
        mover_id=row.players[game.turn],
        fingerprint=None if is_opening else fingerprint(game),
    )
    new = begin_turn(new, now)
    alert_at = None
    if row.clock and new.mover_id != by:
        last_seen = (new.south_acted_at, new.north_acted_at)[game.turn]
        alert_at = max(now, last_seen + min(ALERT_AFTER, row.clock // 3))
    return await games.save(tx, row, replace(new, alert_at=alert_at))


async def finish(tx: Tx, row: GameRow, result: Result, reason: Reason, now: int) -> GameRow:
    """End a running game away from the board."""
    return await _save_ended(tx, row, _ended(row, result, reason, now))


async def rule(tx: Tx, row: GameRow, result: Result, reason: Reason, now: int) -> GameRow:
    """As `finish`, when neither player is at the board, so that the scheduler draws it."""
    return await _save_ended(tx, row, replace(_ended(row, result, reason, now), redraw_at=now))


def _next_revision(row: GameRow, now: int) -> GameRow:
    return replace(
        row,
        revision=row.revision + 1,
        offer=None,
        offer_by=None,
        notice=None,
        redraw_at=now + GRACE,
    )


def _ended(row: GameRow, result: Result, reason: str, now: int) -> GameRow:
    return replace(
        _next_revision(row, now),
        result=result,
        reason=reason,
        finished_at=now,
        rated=row.rated and result != "aborted" and reason != Reason.FORFEIT,
        mover_id=None,
        deadline=None,
        alert_at=None,
        warn_at=None,
        think_at=None,
        fingerprint=None,
    )


async def _save_ended(tx: Tx, old: GameRow, ended: GameRow) -> GameRow:
    await games.save(tx, old, ended)
    if ended.rated:
        await ratings.record(tx, ended)
    if ended.tournament_id and ended.finished_at:
        await tournaments.touch(tx, ended.tournament_id, ended.finished_at)
    return ended
