"""Stopping many clocks at once while the bot cannot take moves, and starting them again."""

from collections.abc import Callable
from dataclasses import replace

from bot.services.context import Context
from bot.services.games import clocks
from storage import agenda, alerts, meta
from storage import clocks as stored
from storage.agenda import GRACE, Due, Task
from storage.clocks import Clock, Pause, Shard
from storage.postings import Subject
from storage.times import HOUR, MINUTE

EVERY_SERVER = Shard(0, 1)
REDRAWS_A_SECOND = 2
CLOCKS_AT_ONCE = 200
# After this long the players have looked away. One with little time left is called back to the
# board, and has at least a while to get there.
LONG_OUTAGE, LITTLE_TIME = MINUTE, HOUR
LEAST_FOR_A_MOVE, LEAST_FOR_A_GAME = 15 * MINUTE, MINUTE
_ALIVE = "alive_at"


async def nearest_deadline(ctx: Context) -> int | None:
    async with ctx.db.read_once() as tx:
        return await stored.nearest_deadline(tx)


async def note_alive(ctx: Context, at: int) -> None:
    async with ctx.db.write() as tx:
        await meta.put(tx, _ALIVE, at)


async def wake_up(ctx: Context) -> None:
    """At start-up: stop all clocks as they stood, and take up what the last run had in hand."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        alive_at = await meta.get(tx, _ALIVE) or now
        await stored.pause_for_outage(tx, EVERY_SERVER, alive_at)
        await stored.discount(tx, now - alive_at)
        await agenda.hasten_all(tx, (Task.SHOW, Task.THINK), now, GRACE)
        await meta.put(tx, _ALIVE, now)


async def pause(ctx: Context, shard: Shard, as_of: int) -> None:
    async with ctx.db.write() as tx:
        await stored.pause_for_outage(tx, shard, as_of)


async def resume(ctx: Context, shard: Shard, dropped_at: int | None) -> int:
    """In batches, so that moves fit in between. Returns how many clocks there were.

    Discord drops connections routinely. One that is soon back gives time, but calls nobody.
    """
    done, is_routine = 0, dropped_at is not None and ctx.now() - dropped_at < LONG_OUTAGE
    while True:
        async with ctx.db.write() as tx:
            now = ctx.now()
            batch = await stored.paused_for_outage(tx, shard, CLOCKS_AT_ONCE)
            if not batch:
                await agenda.hasten_all(tx, (Task.SHOW,), now, GRACE)
                return done
            away = set() if is_routine else {each for each in batch if _looked_away(each, now)}
            waiting = [_called_back(clock, now) for clock in away]
            await stored.save(tx, *waiting)
            await alerts.outdate(tx, (clock.game_id for clock in waiting))
            await clocks.start(tx, [clock for clock in batch if clock not in away], now)
            redraws = (
                Due(Task.TOUCH_UP, Subject("game", clock.game_id), now + n // REDRAWS_A_SECOND)
                for n, clock in enumerate(batch, done)
                if clock in away or clocks.is_worth_a_redraw(clock, _away(clock, now))
            )
            await agenda.put(tx, *redraws)
            done += len(batch)


async def change_time(ctx: Context, change: Callable[[], None]) -> None:
    """Let `change` set what `ctx.now` says, with every clock stopped."""
    async with ctx.db.write() as tx:
        before = ctx.now()
        await stored.pause_for_outage(tx, EVERY_SERVER, before)
        change()
        now = ctx.now()
        await stored.discount(tx, now - before)
        if now < before:
            await agenda.pull_back(tx, before - now, now)
        await meta.put(tx, _ALIVE, now)


def _away(clock: Clock, now: int) -> int:
    return now - (clock.paused_at or now)


def _looked_away(clock: Clock, now: int) -> bool:
    return _away(clock, now) >= LONG_OUTAGE and clock.mover_left < LITTLE_TIME


def _called_back(clock: Clock, now: int) -> Clock:
    least = min(clock.seconds, LEAST_FOR_A_MOVE if clock.increment is None else LEAST_FOR_A_GAME)
    left = max(clock.mover_left, least)
    return replace(clock, mover_left=left, pause=Pause.UNSHOWN, paused_at=now)
