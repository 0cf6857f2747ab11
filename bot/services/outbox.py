"""What Discord is owed for each game, and what it has been given."""

from dataclasses import replace
from typing import Literal

from bot.services import tournaments, turns
from bot.services.context import Context
from storage import agenda, alerts, games, people
from storage import tournaments as stored_tournaments
from storage.models import HOUR, MINUTE, Alert, GameRow, Tournament

Call = Literal["paired", "turn", "warning"]
RETRY = 5 * MINUTE


async def upcoming(ctx: Context) -> agenda.Upcoming:
    async with ctx.db.glance() as tx:
        return await agenda.upcoming(tx)


async def due(ctx: Context, timer: agenda.Timer, limit: int) -> list[int]:
    async with ctx.db.glance() as tx:
        return [row.id for row in await agenda.due(tx, timer, ctx.now(), limit)]


async def postpone(ctx: Context, timer: agenda.Timer, game_id: int) -> None:
    async with ctx.db.write() as tx:
        await agenda.postpone(tx, timer, game_id, ctx.now() + RETRY)


async def resume(ctx: Context) -> None:
    """At start-up, what the last run had begun is due at once."""
    async with ctx.db.write() as tx:
        await agenda.bring_forward(tx, ctx.now())


async def board_settled(
    ctx: Context, drawn: GameRow, channel_id: int, message_id: int | None, *, shown: bool
) -> tuple[Alert | None, Alert | None]:
    """Note where the board is, and that `drawn` needs no more drawing.

    Returns the game's alert: first if it still stands, or second if it has served its purpose.
    """
    async with ctx.db.write() as tx:
        row = await games.get(tx, drawn.id)
        if row is None:
            return None, None
        placed = replace(row, channel_id=channel_id, message_id=message_id)
        await games.save(tx, row, _timers_after_drawing(placed, drawn, ctx.now(), shown=shown))

        alert = await alerts.get(tx, row.id)
        if alert and row.revision and alert.user_id != row.mover_id:
            await alerts.remove(tx, row.id)
            return None, alert
        return alert, None


async def board_delayed(ctx: Context, game_id: int) -> None:
    """Discord is failing. The board is tried again, and its clock starts afresh once it shows."""
    async with ctx.db.write() as tx:
        if row := await games.get(tx, game_id):
            stopped = replace(row, deadline=None, alert_at=None, warn_at=None)
            await games.save(tx, row, replace(stopped, redraw_at=ctx.now() + turns.GRACE))


async def alert_delayed(ctx: Context, seen: GameRow) -> None:
    async with ctx.db.write() as tx:
        row = await games.get(tx, seen.id)
        if row and row.revision == seen.revision:
            await games.save(tx, row, replace(row, alert_at=ctx.now() + turns.GRACE))


async def claim_standings(ctx: Context, tournament_id: int) -> tournaments.Event | None:
    """A tournament to draw. Unless that is then settled, it is drawn again later."""
    async with ctx.db.write() as tx:
        if old := await stored_tournaments.get(tx, tournament_id):
            await stored_tournaments.save(tx, old, replace(old, redraw_at=ctx.now() + RETRY))
    return await tournaments.load(ctx, tournament_id)


async def standings_settled(ctx: Context, drawn: Tournament) -> None:
    async with ctx.db.write() as tx:
        if old := await stored_tournaments.get(tx, drawn.id):
            # Any change since the claim has set a nearer time.
            unchanged = (old.redraw_at or 0) > ctx.now() + turns.GRACE
            new = replace(
                old,
                channel_id=drawn.channel_id,
                message_id=drawn.message_id,
                announced=drawn.announced,
                redraw_at=None if unchanged else old.redraw_at,
            )
            await stored_tournaments.save(tx, old, new)
            await stored_tournaments.retry_boards(tx, new, ctx.now())


async def claim_call(ctx: Context, game_id: int) -> tuple[Call, GameRow] | None:
    """Take the alert that is due, if its player wants it. Taken first, it is never sent twice."""
    async with ctx.db.write() as tx:
        now = ctx.now()
        row = await games.get(tx, game_id)
        if row is None or row.mover_id is None:
            return None
        call: Call
        if row.warn_at is not None and row.warn_at <= now:
            call, new = "warning", replace(row, warn_at=None, alert_at=None)
        elif row.alert_at is not None and row.alert_at <= now:
            call = "paired" if row.tournament_id and not row.moves else "turn"
            new = replace(row, alert_at=None)
        else:
            return None
        await games.save(tx, row, new)
        wanted = call == "paired" or (await people.preferences(tx, row.mover_id)).alerts
        return (call, new) if wanted else None


async def alert_posted(ctx: Context, alert: Alert) -> Alert | None:
    """Returns the alert that this one replaces, for the caller to delete."""
    async with ctx.db.write() as tx:
        old = await alerts.get(tx, alert.game_id)
        await alerts.save(tx, alert)
        return old


async def rehome(ctx: Context, game_id: int, channel_id: int, message_id: int | None) -> None:
    """Say where the game's next board goes: onto this message, or else into this channel."""
    async with ctx.db.write() as tx:
        if row := await games.get(tx, game_id):
            await games.save(tx, row, replace(row, channel_id=channel_id, message_id=message_id))


def _timers_after_drawing(row: GameRow, drawn: GameRow, now: int, *, shown: bool) -> GameRow:
    clock_waits = not (row.deadline or row.result)
    if clock_waits and shown and row.clock:
        # It starts now. Its players are called, and the deadline is drawn in.
        return replace(turns.begin_turn(row, now), alert_at=now, redraw_at=now)
    if clock_waits and not shown and row.tournament_id:
        # A whole round waits for this board, so even a refusal is tried again, rarely.
        return replace(row, redraw_at=now + HOUR)
    return replace(row, redraw_at=None) if _looks(row) == _looks(drawn) else row


def _looks(row: GameRow) -> tuple[object, ...]:
    return row.revision, row.offer, row.deadline, row.voided
