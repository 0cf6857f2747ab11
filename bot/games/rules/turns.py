"""How a stored game moves on. Every change of position or result goes through here."""

from dataclasses import replace
from enum import StrEnum
from itertools import takewhile

from bot.context import Hook
from bot.games.rules import alerts, clocks
from engine import Game, Side, new_game
from storage import agenda, games, messages, missed_endings
from storage.agenda import GRACE
from storage.games import COMPUTER, Result, StoredGame
from storage.transaction import Tx

# The first moves from a classic start are common to many games.
OPENING_MOVES = 3

# Both are heard in the transaction that stores the change. A game's start counts as a move.
moved = Hook[[Tx, StoredGame], None]()
ended = Hook[[Tx, StoredGame], None]()


class Ending(StrEnum):
    """Endings away from the board. The engine's `EndReason` has the rest."""

    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    AGREED = "agreed"
    FORFEIT = "forfeit"
    CALLED_OFF = "called_off"
    # A tournament's organiser gave the result.
    DECIDED = "decided"
    # Its board could be shown to neither player.
    UNREACHABLE = "stranded"
    # It had no clock, and nobody moved for a long time.
    IDLE = "idle"
    DUEL_CLOSED = "duel_closed"


def win_for(side: Side | None) -> Result:
    return "draw" if side is None else ("south", "north")[side]


def acted(game: StoredGame, user_id: int, now: int) -> StoredGame:
    if user_id == game.south_id:
        return replace(game, south_acted_at=now)
    return replace(game, north_acted_at=now)


def pits_of(state: Game) -> str:
    """As the mover sees them, so that swapped sides are no disguise."""
    pits, width = state.position.pits, state.position.width
    return ",".join(map(str, pits[width:] + pits[:width] if state.turn else pits))


async def advance(tx: Tx, game: StoredGame, state: Game, by: int, left: int = 0) -> StoredGame:
    """Store `state` as the new position. `left` is the time that the last mover keeps."""
    new = acted(game.with_moves(state.moves, tx.now), by, tx.now)
    if state.turn is None:
        assert state.outcome
        return await _end(
            tx, game, new, win_for(state.outcome.winner), str(state.outcome.reason), by
        )
    new = clocks.after_move(_next_revision(new), game.players[state.turn], left, tx.now)
    is_opening = len(state.moves) <= OPENING_MOVES or state.position.pits == state.start.pits
    new = replace(new, pits=None if is_opening else pits_of(state))
    if len(state.moves) < len(game.moves):
        new = replace(new, status="undone")
    elif game.offer == "draw" and game.offer_by == by:
        new = replace(new, offer="draw", offer_by=by)
    if not new.has_moved(new.north_id) and was_won_at_once(new):
        new = replace(new, rated=False)
    games.save(tx, game, new)
    clocks.plan(tx, new)
    agenda.drop(tx, game.subject, alerts.TURN)
    messages.show_soon(tx, game.subject)
    await moved(tx, new)
    return new


async def finish(
    tx: Tx, game: StoredGame, result: Result, reason: Ending, *, by: int | None = None
) -> StoredGame:
    """End a running game away from the board. Whoever ends it `by` a press need not be told."""
    return await _end(tx, game, game, result, reason, by)


async def resign(
    tx: Tx, game: StoredGame, user_id: int, *, is_at_the_board: bool = True
) -> StoredGame:
    """Before both have moved that aborts the game, or in a tournament forfeits it."""
    result, reason = win_for(game.side_of(user_id).other), Ending.RESIGNED
    if not game.both_moved:
        result, reason = (result, Ending.FORFEIT) if game.tournament_id else ("aborted", reason)
    return await finish(tx, game, result, reason, by=user_id if is_at_the_board else None)


async def agree_draw(tx: Tx, game: StoredGame, by: int) -> StoredGame:
    """Before both have moved that aborts the game, and in a tournament both forfeit it."""
    if game.both_moved:
        return await finish(tx, game, "draw", Ending.AGREED, by=by)
    reason = Ending.FORFEIT if game.tournament_id else Ending.AGREED
    return await finish(tx, game, "aborted", reason, by=by)


def was_played(ended: StoredGame) -> bool:
    """Both moved, and it was not called off, forfeited or decided by an organiser."""
    is_given = ended.reason in (Ending.FORFEIT, Ending.DECIDED)
    return ended.both_moved and ended.result != "aborted" and not is_given


def was_won_at_once(game: StoredGame) -> bool:
    """Whether a store held most of the seeds before the second player's first move."""
    first_turn = "".join(takewhile(str.isupper, game.moves))
    if not first_turn:
        return False
    position = new_game(game.rules, game.start).play_all(first_turn).position
    return 2 * max(position.stores) > sum(position.places)


def _next_revision(game: StoredGame) -> StoredGame:
    revision = max(game.revision + 1, game.least_revision)
    return replace(game, revision=revision, offer=None, offer_by=None, status=None)


async def _end(
    tx: Tx, old: StoredGame, game: StoredGame, result: Result, reason: str, by: int | None
) -> StoredGame:
    one_sided = not game.both_moved or was_won_at_once(game)
    game = replace(_next_revision(game), result=result, reason=str(reason))
    game = replace(
        game,
        finished_at=tx.now,
        rated=game.rated and was_played(game) and not one_sided,
        # Nor does such a win count against the computer.
        helped=game.helped or (one_sided and bool(game.level)),
        mover_id=None,
        pits=None,
        deadline=None,
    )
    games.save(tx, old, game)
    agenda.drop(tx, game.subject)
    messages.show(tx, game.subject, tx.now if by is None else tx.now + GRACE)
    for player in game.players:
        if player not in (by, COMPUTER):
            missed_endings.add(tx, player, game.id)
        if player != by and not game.level:
            agenda.put(tx, alerts.RESULT, game.subject, tx.now + GRACE, user_id=player)
    await ended(tx, game)
    return game
