"""A clock runs from a game's first board, and then from each stored move.

Time is given back only when the game could not be served: in an outage, or while its position has
no board anywhere. Nothing that one player does can stop a clock.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.context import Context
from storage import agenda, alerts, clocks, games, messages
from storage.agenda import Subject
from storage.games import StoredGame
from storage.times import HOUR, MINUTE
from storage.transaction import Tx

if TYPE_CHECKING:
    # It brings in discord.py, which would cost each worker process 15 MB.
    from bot.schedule.uptime import Outage

TIMEOUT, WARNING = "timeout", "warning"
REDRAWS_A_SECOND = 2
# After an outage this long the players have looked away. One with little time left is alerted
# again, and has at least a while to get back to the board.
LONG_OUTAGE, LITTLE_TIME = MINUTE, HOUR
LEAST_FOR_A_MOVE, LEAST_FOR_A_GAME = 15 * MINUTE, MINUTE
# With this much time for a move, its player may have left the board even in a quick game.
_LONG_MOVE = 15 * MINUTE
# A smaller gain is not worth a player's one extension.
_LEAST_GAIN = 5


def is_quick(seconds: int | None) -> bool:
    """Whether the players of a game with this clock sit at the board."""
    return seconds is not None and seconds < HOUR


def is_stopped(game: StoredGame) -> bool:
    return bool(game.clock) and not game.result and game.deadline is None


def time_left(game: StoredGame, at: int) -> int:
    """Return the mover's time, which is negative once the deadline has passed."""
    return game.mover_left if game.deadline is None else min(game.mover_left, game.deadline - at)


def read(ctx: Context, tx: Tx, game: StoredGame) -> int:
    """The mover's time, leaving out an outage that has not yet been given back."""
    outages = (since for shard, since in ctx.outages.items() if shard.serves(game.guild_id))
    return time_left(game, min([tx.now, *outages]))


def after_move(game: StoredGame, mover_id: int, left: int, now: int) -> StoredGame:
    """The turn goes to `mover_id`. On a clock for the whole game, the last mover keeps `left`."""
    if not game.clock:
        return replace(game, mover_id=mover_id)
    own, other = (game.clock, game.clock) if game.increment is None else (left, game.other_left)
    if mover_id != game.mover_id:
        own, other = other, own
    return replace(game, mover_id=mover_id, mover_left=own, other_left=other, deadline=now + own)


def started(game: StoredGame, now: int) -> StoredGame:
    return replace(game, deadline=now + game.mover_left)


def warning_at(game: StoredGame) -> int:
    assert game.clock and game.deadline
    return game.deadline - (game.mover_left // 3 if is_quick(game.clock) else game.clock // 8)


def is_worth_a_warning(game: StoredGame) -> bool:
    return not is_quick(game.clock) or game.mover_left >= _LONG_MOVE


def plan(tx: Tx, game: StoredGame) -> None:
    if game.deadline:
        agenda.put(tx, WARNING, game.subject, warning_at(game))
        agenda.put(tx, TIMEOUT, game.subject, game.deadline)


def start(tx: Tx, game: StoredGame) -> StoredGame:
    """Start the clock with all the time that the mover had for this move."""
    game = games.save(tx, game, started(game, tx.now))
    plan(tx, game)
    return game


def stop(tx: Tx, game: StoredGame, left: int) -> None:
    """Stop the clock until the next board is shown, when its mover is alerted again."""
    games.save(tx, game, replace(game, deadline=None, mover_left=max(left, 0), shown_revision=-1))
    alerts.outdate(tx, game.id)


async def after_showing(tx: Tx, shown: StoredGame, drawn_at: int, *, was_deleted: bool) -> None:
    """Start a clock that waited for this board, or give time back if the last one was deleted."""
    if not (was_deleted or is_stopped(shown)):
        return
    game = await games.get(tx, shown.id)
    if game is None or not game.clock or game.revision != shown.revision:
        return
    if is_stopped(game):
        start(tx, game)
        is_off = is_worth_a_redraw(game.clock, tx.now - drawn_at)
    else:
        is_off = await after_deletion(tx, game.id)
    if is_off:
        messages.redraw(tx, game.subject)


def without_a_board(tx: Tx, game: StoredGame, since: int, *, goes_on_by_dm: bool) -> None:
    """Stop the clock of a game whose board could not be shown, unless it is played by DM."""
    if game.deadline and not goes_on_by_dm:
        stop(tx, game, time_left(game, since))
    elif goes_on_by_dm and is_stopped(game):
        start(tx, game)


def has_run_a_while(game: StoredGame, now: int) -> bool:
    """Whether the mover has used enough of this move's time to miss it."""
    return bool(
        game.clock and is_worth_a_redraw(game.clock, game.mover_left - time_left(game, now))
    )


async def after_deletion(tx: Tx, game_id: int) -> bool:
    """Give the mover this move's time back, once a game, as nobody knows when the board went."""
    game = await games.get(tx, game_id)
    if not (game and game.deadline):
        return False
    is_worth_it = game.mover_left - time_left(game, tx.now) >= _LEAST_GAIN
    if not (is_worth_it and await clocks.claim_extension(tx, game, "deleted")):
        return False
    start(tx, game)
    alerts.outdate(tx, game.id)
    return True


async def extend(tx: Tx, game: StoredGame) -> None:
    """Give one more move's time, once a game, to a mover whom no alert can reach."""
    if game.clock and game.deadline and await clocks.claim_extension(tx, game, "unreachable"):
        more = game.clock if game.increment is None else game.clock // 10
        longer = replace(game, mover_left=game.mover_left + more, deadline=game.deadline + more)
        plan(tx, games.save(tx, game, replace(longer, status="extended")))
        messages.redraw(tx, game.subject)


def is_worth_a_redraw(seconds: int, off_by: int) -> bool:
    return abs(off_by) >= (5 if is_quick(seconds) else seconds // 24)


def time_to_come_back(game: StoredGame, left: int) -> int:
    """Return the time owed to a mover who has looked away with `left` on their clock."""
    least = LEAST_FOR_A_MOVE if game.increment is None else LEAST_FOR_A_GAME
    return max(left, min(game.clock or 0, least))


async def after_outage(tx: Tx, outage: "Outage") -> None:
    moved = await clocks.give_back(tx, outage.shard, outage.since, outage.until)
    for number, (game_id, seconds, left, given) in enumerate(moved):
        subject, at = Subject("game", game_id), tx.now + number // REDRAWS_A_SECOND
        # A deadline that moves back was stored under a wrong clock, nobody knows how long ago.
        looked_away = abs(given) >= LONG_OUTAGE and left < LITTLE_TIME and not outage.is_routine
        if looked_away and (game := await games.get(tx, game_id)):
            stop(tx, game, time_to_come_back(game, left))
            messages.show(tx, subject, at)
        elif is_worth_a_redraw(seconds, given):
            messages.redraw(tx, subject, at)
