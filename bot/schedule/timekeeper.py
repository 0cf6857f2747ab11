"""Ending games on time, and never for time in which their players could not have moved.

Trouble is found by asking: a round trip on a shard's gateway connection, and a request to the API.
A shard that fails has its clocks stopped as they stood when it last passed.
"""

import asyncio
import logging
from contextlib import suppress

from bot.delivery import channels, homes
from bot.delivery.client import FAILURES, Client
from bot.schedule.hostclock import HostClock
from bot.schedule.loops import Loop
from bot.services.errors import StorageError
from bot.services.games import clocks, outages
from bot.services.games.details import GameDetails
from storage.clocks import Pause, Shard
from storage.postings import Posting
from storage.times import DAY, HOUR

log = logging.getLogger(__name__)

# While clocks run, shards are checked four times before the nearest deadline: at most this often,
# and at least hourly.
PULSE = 10
ANSWER_WITHIN = 5
# discord.py notices a dead link within this long.
LONGEST_SILENCE = 120


class Timekeeper:
    def __init__(self, client: Client, host: HostClock) -> None:
        self.loop = Loop(self._pulse)
        self._client, self._ctx, self._host = client, client.ctx, host
        # When each shard last passed, and those that have been sound ever since.
        self._passed_at: dict[int, int] = {}
        self._sound: set[int] = set()
        self._just_dropped: set[int] = set()
        self._dropped_at: dict[int, int] = {}
        self._checked_at = 0
        self._wake_by: int | None = None
        self._stirred = self._stopped = False
        self._ctx.db.on_commit.append(self._stir)
        # Moves cannot be stored either, so that time is given back.
        self._ctx.db.on_trouble.append(self._sound.clear)

    def disconnected(self, shard_id: int) -> None:
        self._just_dropped.add(shard_id)
        self.check_soon()

    def check_soon(self) -> None:
        self._checked_at = 0
        self.loop.wake()

    async def stop(self) -> None:
        """Moves are turned away from now on. The next start stops the clocks as of this moment."""
        if not self._stopped:
            self._notice_sleep()
            self._stopped = True
            for shard_id in self._sound - self._just_dropped:
                self._count_as_passed(shard_id, self._ctx.now())
            with suppress(StorageError):
                await self._note_alive()

    async def end_if_overdue(self, game_id: int) -> None:
        found = await clocks.overdue(self._ctx, game_id)
        if found and ((found.clock and found.clock.pause) or await self._was_fair(found)):
            await clocks.end(self._ctx, found)

    async def _was_fair(self, found: GameDetails) -> bool:
        """Whether the player could have moved. If not, their clock is paused."""
        client, row, posting = self._client, found.stored, found.posting
        assert found.clock and found.clock.deadline and row.mover_id
        shard_id = (row.guild_id >> 22) % (client.shard_count or 1)
        if not await self._check(shard_id, since=found.clock.deadline):
            # The game comes up again, should its clock turn out not to have been paused.
            raise ConnectionError("Discord is out of reach")
        try:
            is_gone, sees = await asyncio.gather(
                self._is_board_gone(posting),
                client.within(homes.can_see(client, posting.home, row.mover_id)),
            )
        except FAILURES:
            is_gone, sees = True, None
        if is_gone or sees is False:
            await clocks.hold(self._ctx, row, Pause.UNSHOWN if is_gone else Pause.HIDDEN)
            return False
        return True

    async def _is_board_gone(self, posting: Posting) -> bool:
        guild = self._client.get_guild(posting.guild_id)
        if posting.message_id is None or (guild and guild.unavailable):
            return True
        return posting.home.posts_unprompted and await channels.is_gone(
            self._client, posting.channel_id, posting.message_id
        )

    def _stir(self) -> None:
        """Any commit may have started a clock."""
        if not self._stirred:
            self._stirred = True
            self.loop.wake()

    async def _pulse(self) -> float:
        self._notice_sleep()
        idle: int = PULSE
        if not 0 <= self._ctx.now() - self._checked_at < PULSE:
            # Our own commits are not to wake us.
            self._wake_by, self._stirred = None, True
            if self._is_troubled() or await outages.nearest_deadline(self._ctx):
                await self._check_all()
            self._checked_at, self._stirred = self._ctx.now(), False
            deadline = await outages.nearest_deadline(self._ctx)
            if not self._is_troubled():
                left = deadline and deadline - self._ctx.now()
                idle = DAY if left is None else min(max(left // 4, PULSE), HOUR)
        self._wake_by = self._ctx.now() + idle
        return idle

    def _is_troubled(self) -> bool:
        is_cut_off = self._sound - self._just_dropped != set(self._client.shards)
        return is_cut_off or self._host.is_in_doubt

    def _notice_sleep(self) -> None:
        """Waking much later than planned means that the process stood still."""
        if self._wake_by is not None and self._ctx.now() > self._wake_by + PULSE:
            self._wake_by = None
            self._sound.clear()

    def _notice_drop(self, shard_id: int) -> None:
        if shard_id in self._just_dropped & self._sound:
            self._count_as_passed(shard_id, self._ctx.now() - LONGEST_SILENCE)
            self._sound.discard(shard_id)
            self._dropped_at[shard_id] = self._ctx.now()
        self._just_dropped.discard(shard_id)

    async def _check_all(self) -> None:
        if self._host.has_been_set:
            log.warning("the host's clock has been set, so game clocks are moved with it")
            await outages.change_time(self._ctx, self._host.believe)
            self._passed_at.clear()
            self._sound.clear()
        await asyncio.gather(*(self._check(shard_id) for shard_id in self._client.shards))
        await self._note_alive()

    async def _check(self, shard_id: int, since: int | None = None) -> bool:
        """Whether a shard answers, or has `since` then. Its clocks pause or resume to match."""
        async with self._client.lock("shard", shard_id):
            self._notice_sleep()
            self._notice_drop(shard_id)
            if since and shard_id in self._sound and self._passed_at[shard_id] >= since:
                return True
            asked_at = self._ctx.now()
            answers = not self._stopped and await self._answers(shard_id)
            if answers and shard_id in self._sound:
                self._passed_at[shard_id] = asked_at
                return True
            if shard_id in self._sound:
                log.warning("Discord is out of reach, so clocks are paused shard=%s", shard_id)
                self._sound.discard(shard_id)
                self.loop.wake()
            # Also on recovery: a board that got through meanwhile has started its clock.
            await self._pause(shard_id)
            if answers:
                dropped_at = self._dropped_at.pop(shard_id, None)
                if count := await outages.resume(self._ctx, self._shard(shard_id), dropped_at):
                    log.info("clocks run again shard=%s count=%s", shard_id, count)
                self._passed_at[shard_id] = asked_at
                self._sound.add(shard_id)
            return answers

    async def _answers(self, shard_id: int) -> bool:
        """Events come in order, so an answer also shows that no earlier press is on its way."""
        client = self._client
        shard, me = client.get_shard(shard_id), client.user
        if shard is None or shard.is_closed() or me is None:
            return False
        served = (g for g in client.guilds if g.shard_id == shard_id and not g.unavailable)
        try:
            if guild := next(served, None):
                asking = guild.query_members(user_ids=[me.id], cache=False)
                await client.within(asking, ANSWER_WITHIN)
            await client.within(client.http.get_user(me.id), ANSWER_WITHIN)
        except FAILURES:
            return False
        return True

    def _count_as_passed(self, shard_id: int, at: int) -> None:
        self._passed_at[shard_id] = max(self._passed_at[shard_id], at)

    async def _pause(self, shard_id: int) -> None:
        await outages.pause(self._ctx, self._shard(shard_id), self._passed_at.get(shard_id, 0))

    async def _note_alive(self) -> None:
        if self._sound:
            await outages.note_alive(self._ctx, min(self._passed_at[each] for each in self._sound))

    def _shard(self, shard_id: int) -> Shard:
        return Shard(shard_id, self._client.shard_count or 1)
