"""What Discord is owed for each game, and what it has been given."""

from dataclasses import replace
from typing import Literal

from bot.services.context import Context
from storage import agenda, alerts, games, people
from storage.models import Alert, GameRow

Call = Literal["turn", "warning"]


async def next_due(ctx: Context) -> int | None:
    async with ctx.db.glance() as tx:
        return await agenda.next_message(tx)


async def due(ctx: Context, timer: agenda.Timer, limit: int) -> list[int]:
    async with ctx.db.glance() as tx:
        return [row.id for row in await agenda.due(tx, timer, ctx.now(), limit)]


async def next_thought(ctx: Context) -> int | None:
    async with ctx.db.glance() as tx:
        return await agenda.next_thought(tx)


async def postpone(ctx: Context, timer: agenda.Timer, game_id: int, seconds: int) -> None:
    async with ctx.db.write() as tx:
        await agenda.postpone(tx, timer, game_id, ctx.now() + seconds)


async def resume(ctx: Context) -> None:
    """At start-up, what the last run had begun is due at once."""
    async with ctx.db.write() as tx:
        await agenda.bring_forward(tx, "think_at", ctx.now())
        await agenda.bring_forward(tx, "redraw_at", ctx.now())


async def board_settled(
    ctx: Context, shown: GameRow, channel_id: int, message_id: int | None
) -> Alert | None:
    """Note where the board is, and that `shown` needs no more drawing.

    Returns the game's alert if it has served its purpose, for the caller to delete.
    """
    async with ctx.db.write() as tx:
        row = await games.get(tx, shown.id)
        if row is None:
            return None
        new = replace(row, channel_id=channel_id, message_id=message_id)
        if (row.revision, row.offer, row.deadline) == (shown.revision, shown.offer, shown.deadline):
            new = replace(new, redraw_at=None)
        await games.save(tx, row, new)

        alert = await alerts.get(tx, row.id)
        if (
            alert
            and row.revision
            and (alert.user_id != row.mover_id or new.message_id != row.message_id)
        ):
            await alerts.remove(tx, row.id)
            return alert
        return None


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
            call, new = "turn", replace(row, alert_at=None)
        else:
            return None
        await games.save(tx, row, new)
        return (call, new) if (await people.preferences(tx, row.mover_id)).alerts else None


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
