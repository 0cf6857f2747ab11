"""Calling players to their games: who is to be told what, and when."""

from dataclasses import dataclass, replace

from bot.services.context import Context
from bot.services.games import clocks, details
from bot.services.games.details import GameDetails
from storage import agenda, alerts, games, notices, people
from storage import clocks as stored_clocks
from storage.agenda import Due, Item, Task
from storage.alerts import Alert, Call
from storage.clocks import Pause
from storage.games import StoredGame
from storage.servers import NO_SERVER
from storage.times import MINUTE
from storage.transaction import Tx

# Someone who has just pressed a button is at the board, and needs no call for this long.
ALERT_AFTER = 2 * MINUTE


@dataclass(frozen=True, slots=True)
class Calling:
    details: GameDetails
    user_id: int
    call: Call
    language: str
    # Their own language, if they would rather be called by DM.
    dm_language: str | None = None


async def board_shown(tx: Tx, row: StoredGame, now: int, *, is_new: bool) -> None:
    """Withdraw the calls that have served their purpose, and plan those that follow the board."""
    called = False
    for alert in await alerts.of_game(tx, row.id):
        if _is_spent(alert, row):
            await withdraw(tx, alert, now)
            continue
        called |= (alert.user_id, alert.revision) == (row.mover_id, row.revision)
        if is_new and alert.message_id:
            await agenda.put(tx, Due(Task.RELINK, row.subject, now, alert.user_id))
    if row.mover_id is None:
        await agenda.hasten(tx, [row.subject], Task.RESULT, now)
        return
    if row.revision == 0:
        await agenda.hasten(tx, [row.subject], Task.ACCEPTED, now)
    if row.offer_by:
        at = _missed_by(row, row.opponent_of(row.offer_by), now)
        await agenda.hasten(tx, [row.subject], Task.OFFER, at)
    if not called:
        await agenda.put(tx, Due(Task.ALERT, row.subject, _missed_by(row, row.mover_id, now)))


async def due(ctx: Context, item: Item) -> Calling | None:
    """The call that an item of the agenda stands for, if it is still true and wanted."""
    async with ctx.db.read() as tx:
        row = await games.get(tx, item.subject_id)
        user_id = item.user_id or (row and row.mover_id)
        if row is None or not user_id:
            return None
        standing = {alert.user_id: alert for alert in await alerts.of_game(tx, row.id)}
        found = await details.shared(tx, row)
        call = _call(item.task, found, user_id, standing.get(user_id))
        chosen = await people.preferences(tx, user_id)
        by_dm = chosen.by_dm and not chosen.dm_refused
        own_language = await people.language_for(tx, NO_SERVER, user_id) if by_dm else None
        language = await people.language_for(tx, row.guild_id, user_id)
    if call is None:
        return None
    wanted = chosen.alerts or call in ("paired", "accepted")
    if call == "paired" and by_dm:
        call = "turn"
    if call == "paired" or language is None:
        language = found.posting.language
    calling = Calling(found, user_id, call, language, (own_language or language) if by_dm else None)
    if call == "result" and not wanted:
        await missed(ctx, calling, for_good=True)
    elif not wanted and found.clock and found.clock.pause == Pause.UNALERTED:
        async with ctx.db.write() as tx:
            await _stop_waiting(tx, row, ctx.now())
    return calling if wanted else None


async def standing(ctx: Context, item: Item) -> tuple[Calling, Alert] | None:
    """A player's call as it would be written now."""
    async with ctx.db.read() as tx:
        row = await games.get(tx, item.subject_id)
        for alert in await alerts.of_game(tx, item.subject_id):
            if row and alert.user_id == item.user_id and alert.message_id:
                found = await details.shared(tx, row)
                is_dm = (await people.preferences(tx, alert.user_id)).by_dm
                place = NO_SERVER if is_dm else row.guild_id
                language = await people.language_for(tx, place, alert.user_id)
                language = language or found.posting.language
                return Calling(found, alert.user_id, alert.call, language), alert
    return None


async def made(
    ctx: Context, item: Item, calling: Calling, channel_id: int, message_id: int
) -> None:
    """A player has one call standing for each game, so this one replaces any other."""
    async with ctx.db.write() as tx:
        now, seen = ctx.now(), calling.details.stored
        await agenda.done(tx, item)
        row = await games.get(tx, seen.id)
        if row is None or calling.call == "result":
            return
        for old in await alerts.of_game(tx, row.id):
            if old.user_id == calling.user_id and old.message_id == message_id:
                await alerts.remove(tx, old)
            elif old.user_id == calling.user_id:
                await withdraw(tx, old, now)
        alert = Alert(row.id, calling.user_id, channel_id, message_id, calling.call, seen.revision)
        await alerts.add(tx, alert)
        if calling.user_id != row.mover_id or row.revision != seen.revision:
            return
        if seen.offer and seen.offer_by != calling.user_id:
            await agenda.drop(tx, row.subject, [Task.OFFER])
        await _stop_waiting(tx, row, now)


async def missed(ctx: Context, calling: Calling, *, for_good: bool) -> None:
    """Nobody loses on time for a call that they never got."""
    async with ctx.db.write() as tx:
        now, seen = ctx.now(), calling.details.stored
        row = await games.get(tx, seen.id)
        if row is None or row.revision != seen.revision:
            return
        if calling.call == "result" and for_good:
            await notices.add(tx, row.guild_id, row.subject, [calling.user_id])
        elif calling.call in ("turn", "paired") and row.clock:
            await clocks.pause(tx, row, Pause.UNALERTED, now)
            if for_good:
                await agenda.put(tx, Due(Task.TOUCH_UP, row.subject, now))


async def dm_refused(ctx: Context, user_id: int) -> None:
    """It is not tried again until they ask for it again."""
    async with ctx.db.write() as tx:
        chosen = await people.preferences(tx, user_id)
        if chosen.by_dm:
            await people.save_preferences(tx, replace(chosen, dm_refused=True))


async def withdraw(tx: Tx, alert: Alert, now: int) -> None:
    await alerts.remove(tx, alert)
    if alert.message_id:
        await agenda.delete_message(tx, alert.channel_id, alert.message_id, now)


async def _stop_waiting(tx: Tx, row: StoredGame, now: int) -> None:
    """A clock that was paused for want of a call starts with the next board."""
    clock = await stored_clocks.get(tx, row.id)
    if clock and clock.pause in clocks.OUT_OF_REACH:
        await stored_clocks.save(tx, clock.paused(Pause.UNSHOWN, now))
        await agenda.put(tx, Due(Task.SHOW, row.subject, now))


def _missed_by(row: StoredGame, user_id: int, now: int) -> int:
    """When a player counts as having looked away."""
    patience = min(ALERT_AFTER, row.clock // 3) if row.clock else ALERT_AFTER
    return max(now, min(row.acted_at(user_id), now) + patience)


def _is_spent(alert: Alert, row: StoredGame) -> bool:
    if row.result:
        return True
    if alert.call == "offer" and not row.offer:
        return True
    if alert.call == "accepted":
        return row.has_moved(alert.user_id)
    return alert.call != "offer" and alert.revision != row.revision


def _call(task: Task, found: GameDetails, user_id: int, standing: Alert | None) -> Call | None:
    row, clock = found.stored, found.clock
    said = standing.call if standing and standing.revision == row.revision else None
    if row.result:
        never_began = found.posting.message_id is None and not row.moves and not row.winner
        return "result" if task == Task.RESULT and not never_began else None
    if task == Task.ACCEPTED:
        return None if standing or row.has_moved(user_id) else "accepted"
    if task == Task.OFFER:
        return "offer" if row.offer and row.offer_by != user_id else None
    if task == Task.WARNING:
        return "warning" if clock and clock.deadline and said != "warning" else None
    if said or (clock and clock.pause in (Pause.UNSHOWN, Pause.REFUSED)):
        return None
    return "paired" if row.tournament_id and not row.moves else "turn"
