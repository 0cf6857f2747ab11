"""A finished tournament's winners and their announcement, which a voided game can change."""

from dataclasses import replace

from bot.services.context import Context
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, notices, tournaments, winners
from storage.agenda import Due, Item, Task
from storage.times import DAY
from storage.transaction import Tx

# After this a correction is only an edit, so that voiding a cheat's past floods no channel.
NEWS_FOR = 7 * DAY


async def settle(tx: Tx, found: TournamentDetails, now: int) -> None:
    """Store the winners as the games now stand, and have any announcement say the same."""
    old = new = found.tournament
    before, after = await winners.of_tournament(tx, old.id), {w.user_id for w in found.winners}
    await winners.save(tx, old.id, after)
    if old.finished_at is None:
        ended = max((row.finished_at or now for row in found.games), default=now)
        new = replace(old, finished_at=ended)
    elif before != after and now - old.finished_at < NEWS_FOR:
        # A new message, since an edit would not notify the new winner.
        if old.announcement_id:
            await agenda.delete_message(tx, old.announced_in or 0, old.announcement_id, now)
        new = replace(old, announced_in=None, announcement_id=None)
        await agenda.put(tx, Due(Task.ANNOUNCE, old.subject, now))
    else:
        await notices.add(tx, old.guild_id, old.subject, after - before)
        if old.announcement_id:
            await agenda.put(tx, Due(Task.ANNOUNCE, old.subject, now))
    await tournaments.save(tx, old, new)


async def announced(ctx: Context, item: Item, channel_id: int, message_id: int) -> None:
    async with ctx.db.write() as tx:
        await agenda.done(tx, item)
        if old := await tournaments.get(tx, item.subject_id):
            new = replace(old, announced_in=channel_id, announcement_id=message_id)
            await tournaments.save(tx, old, new)


async def not_announced(ctx: Context, found: TournamentDetails) -> None:
    async with ctx.db.write() as tx:
        await notices.add(tx, found.tournament.guild_id, found.tournament.subject, found.active)
