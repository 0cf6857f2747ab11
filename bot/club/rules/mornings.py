"""Whether a server has a morning post, where it goes, and when the next one is due.

Only today's is ever due, so downtime leaves no backlog.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.context import Caller, Context, Refusal, remember
from storage import agenda, bars, days, mornings, servers
from storage.mornings import Morning
from storage.servers import Server
from storage.times import HOUR
from storage.transaction import Tx

POST = "daily"
AT_HOUR, QUIET_DAYS = 8, 3


@dataclass(frozen=True, slots=True)
class Schedule:
    """A server's settings together with the state of its morning post."""

    server: Server
    morning: Morning

    @property
    def is_stopped(self) -> bool:
        return self.morning.stopped or not self.server.daily

    @property
    def channel_id(self) -> int | None:
        """The channel that gets the post, or None while it is off."""
        return None if self.is_stopped else self.server.channel_id or self.morning.channel_id

    @property
    def language(self) -> str:
        return self.server.language or self.morning.language or self.server.club_language

    def next_day(self, now: int) -> int:
        """Return the date of the next post. It is never the last one's, even in a new zone."""
        server, morning = self.server, self.morning
        day = max(
            days.today(server, now), morning.day + 1, days.today(server, morning.posted_at) + 1
        )
        return day + (days.begins_at(server, day, AT_HOUR) <= morning.switched_on_at)

    def next_at(self, now: int) -> int:
        return days.begins_at(self.server, self.next_day(now), AT_HOUR)


async def load(tx: Tx, guild_id: int) -> Schedule:
    return Schedule(await servers.get(tx, guild_id), await mornings.get(tx, guild_id))


async def schedule_of(ctx: Context, guild_id: int) -> Schedule:
    async with ctx.db.read() as tx:
        return await load(tx, guild_id)


async def obstacle(
    tx: Tx, guild_id: int, user_id: int, can_post: Callable[[int], bool]
) -> Refusal | None:
    """Return why a player may not switch the post on, if they may not."""
    schedule = await load(tx, guild_id)
    server, morning = schedule.server, schedule.morning
    if not server.daily or (morning.stopped and morning.user_id != user_id):
        return Refusal(
            "The morning post was stopped in this server. A manager can bring it back with "
            "`/server daily:True`."
        )
    # A player's post that can no longer be sent may be given a new channel.
    if schedule.channel_id and (server.channel_id or can_post(schedule.channel_id)):
        link = f"<#{schedule.channel_id}>"
        return Refusal("This server already has its morning post, in {channel}.", channel=link)
    if await bars.get(tx, guild_id, user_id):
        return Refusal("You are barred in this server, so someone else must switch the post on.")
    return None


async def switch_on(ctx: Context, who: Caller, can_post: Callable[[int], bool]) -> Schedule:
    async with ctx.db.write() as tx:
        if refusal := await obstacle(tx, who.guild_id, who.id, can_post):
            raise refusal
        remember(tx, who)
        return await _change(
            tx,
            who.guild_id,
            channel_id=who.place.channel_id,
            user_id=who.id,
            language=who.language,
            stopped=False,
            switched_on_at=tx.now,
        )


async def choose_zone(ctx: Context, who: Caller, zone: str | None) -> Schedule:
    """Give a time zone to a server that has none, for the player who switched the post on."""
    async with ctx.db.write() as tx:
        schedule = await load(tx, who.guild_id)
        is_theirs = schedule.channel_id and schedule.morning.user_id == who.id
        if schedule.server.timezone or not is_theirs:
            raise Refusal("Only a manager can change the time zone now, with `/server timezone`.")
        servers.save(tx, replace(schedule.server, timezone=zone))
        return await _change(tx, who.guild_id)


async def stop(ctx: Context, who: Caller) -> Schedule:
    async with ctx.db.write() as tx:
        schedule = await load(tx, who.guild_id)
        if who.is_manager:
            servers.save(tx, replace(schedule.server, daily=False))
            return await _change(tx, who.guild_id)
        if schedule.morning.user_id != who.id:
            raise Refusal("Only a manager, or whoever switched these posts on, can stop them.")
        return await _change(tx, who.guild_id, stopped=True)


async def follow_settings(tx: Tx, old: Server, new: Server, *, restart: bool) -> None:
    """Plan the post after a manager's change. A club's post takes the place of a player's."""
    before = Schedule(old, await mornings.get(tx, new.guild_id))
    morning = replace(before.morning, stopped=False) if restart else before.morning
    if new.channel_id:
        morning = replace(morning, channel_id=None, user_id=None, language=None, stopped=False)
    if Schedule(new, morning).channel_id and not before.channel_id:
        morning = replace(morning, switched_on_at=tx.now)
    if morning != before.morning:
        mornings.save(tx, morning)
    _plan(tx, Schedule(new, morning))


async def forget_channel(tx: Tx, guild_id: int, channel_id: int) -> None:
    if (await mornings.get(tx, guild_id)).channel_id == channel_id:
        await _change(tx, guild_id, channel_id=None)


async def due(ctx: Context, guild_id: int) -> tuple[Schedule, int] | None:
    """Return the schedule and the date of a post that is due now, or else plan the next one."""
    async with ctx.db.write() as tx:
        schedule = await load(tx, guild_id)
        day = schedule.next_day(tx.now)
        if not schedule.channel_id or tx.now < schedule.next_at(tx.now):
            _plan(tx, schedule)
            return None
        since = days.begins_at(schedule.server, day - QUIET_DAYS)
        is_new = schedule.morning.switched_on_at >= since
        if is_new or await mornings.has_anyone_played(tx, guild_id, day - QUIET_DAYS, since):
            return schedule, day
        await _change(tx, guild_id, day=day, tried_at=None)
        return None


async def sending(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write() as tx:
        mornings.save(tx, replace(await mornings.get(tx, guild_id), tried_at=tx.now))


async def sent(ctx: Context, guild_id: int, day: int) -> None:
    async with ctx.db.write() as tx:
        await _change(tx, guild_id, day=day, posted_at=tx.now, tried_at=None)


async def try_later(ctx: Context, schedule: Schedule) -> None:
    async with ctx.db.write() as tx:
        # On the hour, so that a post is not late for a permission that came back in the night.
        since_eight = tx.now - schedule.next_at(tx.now)
        at = tx.now + HOUR - since_eight % HOUR
        agenda.put(tx, POST, schedule.server.subject, at, lane=schedule.channel_id)


async def _change(tx: Tx, guild_id: int, **changes: Any) -> Schedule:
    schedule = await load(tx, guild_id)
    schedule = replace(schedule, morning=replace(schedule.morning, **changes))
    mornings.save(tx, schedule.morning)
    _plan(tx, schedule)
    return schedule


def _plan(tx: Tx, schedule: Schedule) -> None:
    if schedule.channel_id:
        at = max(schedule.next_at(tx.now), tx.now)
        agenda.put(tx, POST, schedule.server.subject, at, lane=schedule.channel_id)
    else:
        agenda.drop(tx, schedule.server.subject, POST)
