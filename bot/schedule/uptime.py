"""Knowing when the bot could not serve its players, so that the time can be given back.

Trouble is found by asking. A shard that gives no answer is down since it last gave one.
"""

import asyncio
import logging
import math
from contextlib import suppress
from typing import NamedTuple, Protocol

from bot.context import Context, Hook
from bot.errors import Unreachable
from bot.schedule.loops import Loop
from bot.schedule.truetime import TrueTime
from storage import agenda, clocks, meta
from storage.clocks import Shard
from storage.errors import StorageError
from storage.times import DAY, HOUR, MINUTE
from storage.transaction import Tx

log = logging.getLogger(__name__)

# While clocks run, shards are checked four times before the nearest deadline: at most this often,
# and at least hourly.
PULSE = 10
# discord.py notices a dead link within this long.
LONGEST_SILENCE = 120
# Discord drops connections routinely. One that is back this soon has sent nobody away.
ROUTINE = MINUTE
EVERY_SERVER = Shard(0, 1)
_ALIVE = "alive_at"


class Outage(NamedTuple):
    shard: Shard
    since: int
    until: int
    is_routine: bool = False


# In the transaction that ends it.
recovered = Hook[[Tx, Outage], None]()


class Discord(Protocol):
    def all_shards(self) -> list[Shard]: ...

    async def answers(self, shard: Shard) -> bool: ...

    def lock(self, *key: object) -> asyncio.Lock: ...


class Uptime:
    def __init__(self, ctx: Context, discord: Discord, time: TrueTime) -> None:
        self.loop = Loop(self._pulse)
        self._ctx, self._discord = ctx, discord
        # When each shard that is up last answered. The others are in `ctx.outages`.
        self._up: dict[Shard, int] = {}
        self._dropped_at: dict[Shard, int] = {}
        self._checked_at = 0
        self._wake_by: int | None = None
        self._is_stirred = self._is_stopped = False
        ctx.db.on_commit.append(self._stir)
        # Moves cannot be stored either.
        ctx.db.on_trouble.append(self._all_down)
        time.on_leap += [self._all_down, self.check_soon]

    async def start(self) -> None:
        """Count every server as waiting since the last run was last known to be well."""
        async with self._ctx.db.write() as tx:
            since = await meta.get(tx, _ALIVE) or tx.now
            if since > tx.now:
                # Releases up to 3 stored the host's time, which may have been ahead.
                agenda.bring_forward(tx, since - tx.now)
                clocks.forget_future_acts(tx)
                await recovered(tx, Outage(EVERY_SERVER, since, tx.now))
                meta.put(tx, _ALIVE, tx.now)
        self._ctx.outages[EVERY_SERVER] = min(since, tx.now)

    async def stop(self) -> None:
        """Note that the bot served until now, since moves are turned away from now on."""
        if not self._is_stopped:
            self._notice_sleep()
            self._is_stopped = True
            self._up = dict.fromkeys(self._up, self._ctx.now())
            with suppress(StorageError):
                await self._note_alive()

    def disconnected(self, shard_id: int) -> None:
        self._notice_sleep()
        for shard in [each for each in self._up if each.id == shard_id]:
            now = self._dropped_at[shard] = self._ctx.now()
            self._ctx.outages[shard] = max(self._up.pop(shard), now - LONGEST_SILENCE)
        self.check_soon()

    def check_soon(self) -> None:
        self._checked_at = 0
        self.loop.wake()

    async def confirm(self, guild_id: int, at: int) -> None:
        """Make sure that a server was served until `at`, or else has had its time back."""
        (shard,) = (each for each in self._shards() if each.serves(guild_id))
        if not await self._check(shard, unless_since=at):
            raise Unreachable("the shard is down")

    def _stir(self, _tx: Tx) -> None:
        """Wake the loop, since any commit may have started a clock."""
        if not self._is_stirred:
            self._is_stirred = True
            self.loop.wake()

    async def _pulse(self) -> float:
        self._notice_sleep()
        idle: int = PULSE
        if self._ctx.now() - self._checked_at >= PULSE:
            # Our own commits are not to wake us.
            self._wake_by, self._is_stirred = None, True
            if self._ctx.outages or await self._nearest_deadline():
                await self._check_all()
            self._checked_at, self._is_stirred = self._ctx.now(), False
            deadline = await self._nearest_deadline()
            if not self._ctx.outages:
                left = deadline and deadline - self._ctx.now()
                idle = DAY if left is None else min(max(left // 4, PULSE), HOUR)
        self._wake_by = self._ctx.now() + idle
        return idle

    def _notice_sleep(self) -> None:
        """Count it as an outage if the process stood still, and woke much later than planned."""
        if self._wake_by is not None and self._ctx.now() > self._wake_by + PULSE:
            self._wake_by = None
            self._all_down()

    def _all_down(self) -> None:
        self._ctx.outages.update(self._up)
        self._up.clear()

    def _shards(self) -> list[Shard]:
        """Return the shards, and share out the outage from before their number was known."""
        shards, outages = self._discord.all_shards(), self._ctx.outages
        if shards[1:] and EVERY_SERVER in outages:
            outages.update(dict.fromkeys(shards, outages.pop(EVERY_SERVER)))
        return shards

    async def _check_all(self) -> None:
        await asyncio.gather(*map(self._check, self._shards()))
        await self._note_alive()

    async def _check(self, shard: Shard, unless_since: float = math.inf) -> bool:
        """Whether a shard answers. One that is back gets its time back."""
        async with self._discord.lock("shard", shard.id):
            self._notice_sleep()
            if self._up.get(shard, 0) >= unless_since:
                return True
            asked_at = self._ctx.now()
            if self._is_stopped or not await self._discord.answers(shard):
                if shard in self._up:
                    log.warning("Discord is out of reach, so no clock runs out shard=%s", shard.id)
                    self._ctx.outages[shard] = self._up.pop(shard)
                    self.loop.wake()
                return False
            if shard in self._ctx.outages:
                async with self._ctx.db.write() as tx:
                    is_routine = tx.now - self._dropped_at.pop(shard, 0) < ROUTINE
                    await recovered(tx, Outage(shard, self._ctx.outages[shard], tx.now, is_routine))
                log.info("clocks run again shard=%s", shard.id)
                del self._ctx.outages[shard]
                # The answer may have shown that the host slept, and that time is now given back.
                asked_at = tx.now
            self._up[shard] = asked_at
            return True

    async def _note_alive(self) -> None:
        if times := [*self._up.values(), *self._ctx.outages.values()]:
            async with self._ctx.db.write() as tx:
                meta.put(tx, _ALIVE, min(times))

    async def _nearest_deadline(self) -> int | None:
        async with self._ctx.db.read() as tx:
            return await clocks.nearest_deadline(tx)
