"""Ending games in which nobody moves."""

from typing import Literal

from bot.context import Context
from bot.games.rules import alerts, clocks, turns
from bot.games.rules.turns import Ending
from storage import agenda, games, messages
from storage.games import StoredGame
from storage.times import DAY
from storage.transaction import Tx

LONGEST_IDLENESS = 60 * DAY
# What a look at the board found when time ran out.
Verdict = Literal["up", "deleted", "unserved"]


async def overdue(ctx: Context, game_id: int) -> StoredGame | None:
    """A game whose clock has run out. One with no clock is set aside once it has been idle."""
    async with ctx.db.write() as tx:
        game = await games.get(tx, game_id)
        if game is None or not _is_due(tx, game):
            return None
        if game.clock:
            return game
        await turns.finish(tx, game, "aborted", Ending.IDLE)
        return None


async def end(ctx: Context, game_id: int, verdict: Verdict) -> None:
    """On time, unless a move got there first or the game could not be served."""
    async with ctx.db.write() as tx:
        game = await games.get(tx, game_id)
        if game is None or game.mover_id is None or not _is_due(tx, game):
            return
        win = turns.win_for(game.side_of(game.mover_id).other)
        if verdict == "unserved" or await alerts.is_held_up(tx, game):
            clocks.stop(tx, game, game.mover_left)
            messages.show(tx, game.subject)
        elif verdict == "deleted" and await clocks.after_deletion(tx, game.id):
            messages.show(tx, game.subject)
        elif game.both_moved:
            await turns.finish(tx, game, win, Ending.TIMEOUT)
        elif game.tournament_id:
            await turns.finish(tx, game, win, Ending.FORFEIT)
        else:
            await turns.finish(tx, game, "aborted", Ending.TIMEOUT)


def _is_due(tx: Tx, game: StoredGame) -> bool:
    """If it is too early, the job is planned again."""
    if game.result or clocks.is_stopped(game):
        return False
    at = game.deadline or max(game.started_at, *map(game.acted_at, game.players)) + LONGEST_IDLENESS
    if at > tx.now:
        agenda.put(tx, clocks.TIMEOUT, game.subject, at)
    return at <= tx.now
