"""A clock runs only while its player can see the board and move."""

from collections.abc import Sequence

from bot.services.context import Context
from bot.services.games import details, turns
from bot.services.games.details import GameDetails
from storage import agenda, alerts, clocks, games, notices
from storage.agenda import Due, Task
from storage.clocks import Clock, Pause
from storage.games import StoredGame
from storage.postings import Subject
from storage.times import DAY, HOUR
from storage.transaction import Tx

LONGEST_PAUSE = 7 * DAY
# With less than this, the players sit at the board: they need no warning, and no surprise.
SHORTEST_SLOW_CLOCK = HOUR
# These end when the player to move has been called.
OUT_OF_REACH = (Pause.HIDDEN, Pause.UNALERTED)


def starts_when_shown(clock: Clock, *, asked: bool) -> bool:
    """A player who was out of reach still is, until someone has `asked` for the board."""
    return clock.pause is not None and (asked or clock.pause not in OUT_OF_REACH)


def is_worth_a_redraw(clock: Clock, off_by: int) -> bool:
    return abs(off_by) >= max(5, clock.seconds // 24)


async def is_pressing(ctx: Context, row: StoredGame) -> bool:
    """Whether a quick clock is running, so that looking for the board would cost the game."""
    if not row.clock or row.clock >= SHORTEST_SLOW_CLOCK:
        return False
    async with ctx.db.read_once() as tx:
        clock = await clocks.get(tx, row.id)
    return clock is not None and clock.pause in (None, Pause.UNSHOWN, Pause.OUTAGE)


async def start(tx: Tx, paused: Sequence[Clock], now: int) -> None:
    await clocks.save(tx, *(clock.started(now) for clock in paused))
    items = []
    for clock in paused:
        subject, deadline = Subject("game", clock.game_id), now + clock.mover_left
        items.append(Due(Task.CLOCK, subject, deadline))
        if clock.seconds >= SHORTEST_SLOW_CLOCK:
            items.append(Due(Task.WARNING, subject, max(now, deadline - clock.seconds // 8)))
    await agenda.put(tx, *items)


async def pause(tx: Tx, row: StoredGame, cause: Pause, now: int) -> None:
    """The player is called again once it runs. A cause that may last is told to both."""
    if clock := await clocks.get(tx, row.id):
        clock = clock.paused(cause, now)
        await clocks.save(tx, clock)
        await alerts.outdate(tx, [row.id])
        await agenda.drop(tx, row.subject, [Task.WARNING])
        await agenda.put(tx, Due(Task.CLOCK, row.subject, ends_at(clock)))
        if cause != Pause.UNSHOWN:
            await notices.add(tx, row.guild_id, row.subject, row.players)


def ends_at(clock: Clock) -> int:
    """When its game ends if nothing changes: on time, or unrated after the longest pause."""
    return clock.deadline or (clock.paused_at or 0) + LONGEST_PAUSE


async def hold(ctx: Context, seen: StoredGame, cause: Pause) -> None:
    """Pause a game that is still as it was seen, and have its board say so."""
    async with ctx.db.write() as tx:
        row = await games.get(tx, seen.id)
        if row and row.revision == seen.revision:
            await pause(tx, row, cause, ctx.now())
            await agenda.put(tx, Due(Task.SHOW, row.subject, ctx.now()))


async def overdue(ctx: Context, game_id: int) -> GameDetails | None:
    """The game, if its clock has run out or has been paused too long."""
    async with ctx.db.write() as tx:
        row, clock = await games.get(tx, game_id), await clocks.get(tx, game_id)
        if row is None or clock is None or clock.pause == Pause.OUTAGE:
            return None
        if ends_at(clock) > ctx.now():
            await agenda.put(tx, Due(Task.CLOCK, row.subject, ends_at(clock)))
            return None
        return await details.shared(tx, row)


async def end(ctx: Context, seen: GameDetails) -> None:
    """End an overdue game, unless a move, a pause or a result got there first."""
    async with ctx.db.write() as tx:
        now, row = ctx.now(), await games.get(tx, seen.stored.id)
        if row is None or row.mover_id is None:
            return
        clock = await clocks.get(tx, row.id)
        if clock is None or clock != seen.clock:
            return
        win = turns.win_for(row.side_of(row.mover_id).other)
        if clock.pause:
            await turns.finish(tx, row, "aborted", turns.Ending.STRANDED, now)
        elif row.both_moved:
            await turns.finish(tx, row, win, turns.Ending.TIMEOUT, now)
        elif row.tournament_id:
            await turns.finish(tx, row, win, turns.Ending.FORFEIT, now)
        else:
            await turns.finish(tx, row, "aborted", turns.Ending.TIMEOUT, now)
