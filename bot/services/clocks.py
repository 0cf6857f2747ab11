"""Deadlines. They live in the database, and stand still while the bot is away."""

from bot.services import turns
from bot.services.context import Context
from storage import agenda, games, meta
from storage.models import MINUTE

REDRAWS_A_SECOND = 2
# A shorter absence moves the deadlines too, but is not worth an edit of every board.
WORTH_A_REDRAW = MINUTE
_ALIVE = "alive_at"


async def next_due(ctx: Context) -> int | None:
    async with ctx.db.glance() as tx:
        return (await agenda.upcoming(tx)).ruling


async def overdue(ctx: Context, at: int) -> list[int]:
    async with ctx.db.glance() as tx:
        return [row.id for row in await agenda.due(tx, "deadline", at)]


async def flag(ctx: Context, game_id: int) -> None:
    """End a game on time, unless a move or a result got there first."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        row = await games.get(tx, game_id)
        if row is None or row.mover_id is None or row.deadline is None or row.deadline > now:
            return
        win = turns.win_for(row.side_of(row.mover_id).other)
        if turns.both_moved(row):
            await turns.rule(tx, row, win, turns.Reason.TIMEOUT, now)
        elif row.tournament_id:
            await turns.rule(tx, row, win, turns.Reason.FORFEIT, now)
        else:
            await turns.rule(tx, row, "aborted", turns.Reason.TIMEOUT, now)


async def note_alive(ctx: Context, at: int) -> None:
    async with ctx.db.write() as tx:
        await meta.put(tx, _ALIVE, at)


async def give_back_downtime(ctx: Context) -> int:
    """Move every deadline on by the time since the bot was last alive, and return that time."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        away = now - (await meta.get(tx, _ALIVE) or now)
        if away > 0:
            moved = await agenda.extend_deadlines(tx, away, now)
            if away >= WORTH_A_REDRAW:
                times = [(now + int(n / REDRAWS_A_SECOND), game) for n, game in enumerate(moved)]
                await agenda.schedule_redraws(tx, times)
        await meta.put(tx, _ALIVE, now)
        return away
