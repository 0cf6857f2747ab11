"""How a stored game moves on. Every change of position or result goes through here."""

from dataclasses import replace
from enum import StrEnum
from itertools import takewhile

from bot.services.computer.nearness import OPENING_MOVES
from bot.services.rankings import ratings
from bot.services.tournaments import progress
from engine import Game, Side, new_game
from storage import agenda, clocks, games
from storage.agenda import GRACE, Due, Task
from storage.games import COMPUTER, Result, StoredGame
from storage.times import DAY
from storage.transaction import Tx

LONGEST_IDLENESS = 60 * DAY


class Ending(StrEnum):
    """Endings away from the board. The engine's `EndReason` has the rest."""

    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    AGREED = "agreed"
    FORFEIT = "forfeit"
    CALLED_OFF = "called_off"
    # Its clock was paused for too long.
    STRANDED = "stranded"
    # It had no clock, and nobody moved for a long time.
    IDLE = "idle"


def win_for(side: Side | None) -> Result:
    return "draw" if side is None else ("south", "north")[side]


def acted(row: StoredGame, user_id: int, now: int) -> StoredGame:
    if user_id == row.south_id:
        return replace(row, south_acted_at=now)
    return replace(row, north_acted_at=now)


def fingerprint(game: Game) -> str:
    """The pits as the mover sees them: other stores or swapped sides are no disguise."""
    pits, width = game.position.pits, game.position.width
    return ",".join(map(str, pits[width:] + pits[:width] if game.turn else pits))


async def await_turn(tx: Tx, row: StoredGame, by: int) -> None:
    """The board is to be shown, and any turn of the computer's taken, by this time."""
    tasks = [Task.SHOW, Task.THINK] if row.mover_id == COMPUTER else [Task.SHOW]
    await agenda.put(tx, *(Due(task, row.subject, by) for task in tasks))
    if not (row.clock or row.level):
        await agenda.put(tx, Due(Task.SET_ASIDE, row.subject, by + LONGEST_IDLENESS))


async def advance(tx: Tx, row: StoredGame, game: Game, by: int, now: int) -> StoredGame:
    """Store `game` as the new position, with its result and ratings if it is over."""
    new = acted(replace(row, moves=game.moves), by, now)
    if game.turn is None:
        assert game.outcome
        ended = _ended(new, win_for(game.outcome.winner), str(game.outcome.reason), now)
        return await _save_ended(tx, row, ended, by, now)
    is_move = len(game.moves) > len(row.moves)
    is_opening = len(game.moves) <= OPENING_MOVES or game.position.pits == game.start.pits
    new = replace(
        _next_revision(new),
        mover_id=row.players[game.turn],
        fingerprint=None if is_opening else fingerprint(game),
    )
    if is_move and row.offer == "draw" and row.offer_by == by:
        new = replace(new, offer="draw", offer_by=by)
    if not new.has_moved(new.north_id) and was_won_at_once(new):
        new = replace(new, rated=False)
    await games.save(tx, row, new)
    if clock := row.clock and await clocks.get(tx, row.id):
        passes = new.mover_id != row.mover_id
        await clocks.save(tx, clock.after_move(now, turn_passes=passes, earns=is_move))
    await agenda.drop(tx, row.subject, (Task.ALERT, Task.WARNING, Task.THINK))
    await await_turn(tx, new, now + GRACE)
    return new


async def finish(
    tx: Tx, row: StoredGame, result: Result, reason: Ending, now: int, *, by: int | None = None
) -> StoredGame:
    """End a running game away from the board. Whoever ends it `by` a press need not be told."""
    return await _save_ended(tx, row, _ended(row, result, reason, now), by, now)


async def resign(
    tx: Tx, row: StoredGame, user_id: int, now: int, *, is_at_the_board: bool = True
) -> StoredGame:
    """Before both have moved that aborts the game, or in a tournament forfeits it."""
    result, reason = win_for(row.side_of(user_id).other), Ending.RESIGNED
    if not row.both_moved:
        result, reason = (result, Ending.FORFEIT) if row.tournament_id else ("aborted", reason)
    return await finish(tx, row, result, reason, now, by=user_id if is_at_the_board else None)


async def agree_draw(tx: Tx, row: StoredGame, by: int, now: int) -> StoredGame:
    """Before both have moved that aborts the game, and in a tournament both forfeit it."""
    if row.both_moved:
        return await finish(tx, row, "draw", Ending.AGREED, now, by=by)
    reason = Ending.FORFEIT if row.tournament_id else Ending.AGREED
    return await finish(tx, row, "aborted", reason, now, by=by)


def was_won_at_once(row: StoredGame) -> bool:
    """Whether a store held most of the seeds before the second player's first move."""
    first_turn = "".join(takewhile(str.isupper, row.moves))
    if not first_turn:
        return False
    position = new_game(row.rules, row.start).play_all(first_turn).position
    return 2 * max(position.stores) > sum(position.places)


def _next_revision(row: StoredGame) -> StoredGame:
    return replace(row, revision=row.revision + 1, offer=None, offer_by=None, notice=None)


def _ended(row: StoredGame, result: Result, reason: str, now: int) -> StoredGame:
    one_sided = not row.both_moved or was_won_at_once(row)
    return replace(
        _next_revision(row),
        result=result,
        reason=reason,
        finished_at=now,
        rated=row.rated and not (one_sided or result == "aborted" or reason == Ending.FORFEIT),
        # Nor does such a win count against the computer.
        assisted=row.assisted or (one_sided and bool(row.level)),
        mover_id=None,
        fingerprint=None,
    )


async def _save_ended(
    tx: Tx, old: StoredGame, ended: StoredGame, by: int | None, now: int
) -> StoredGame:
    await games.save(tx, old, ended)
    await clocks.remove(tx, ended.id)
    await agenda.drop(tx, ended.subject)
    absent = [] if ended.level else [player for player in ended.players if player != by]
    await agenda.put(
        tx,
        Due(Task.SHOW, ended.subject, now if by is None else now + GRACE),
        *(Due(Task.RESULT, ended.subject, now + GRACE, player) for player in absent),
    )
    if ended.rated:
        await ratings.record(tx, ended)
    if ended.tournament_id:
        await progress.moved_on(tx, ended.tournament_id, now)
        await progress.game_ended(tx, ended, now)
    return ended
