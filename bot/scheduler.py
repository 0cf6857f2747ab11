"""What happens without anyone asking: time running out, alerts, and boards to redraw.

The database says when the next thing is due. One loop asks it after every commit, and wakes the
others. They are several, so that clocks, messages and workers never hold each other up.
"""

import asyncio
from functools import partial

from bot.delivery import alerts, boards, channels, computer, standings, threads
from bot.delivery.client import Client
from bot.delivery.payload import Payload
from bot.loops import AFTER_FAILURE, Loop, for_each
from bot.services import challenges, outbox, privacy, rounds, tournaments
from bot.timekeeper import Timekeeper
from bot.views import challenges as challenge_views
from storage.models import DAY, HOUR

# Of each kind of message, a second: far below Discord's 50 requests a second.
BATCH = 5
# How long one slow request may keep the others waiting.
PATIENCE = 20


class Scheduler:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._ctx = client.ctx
        self.timekeeper = Timekeeper(client.ctx)
        self._watch = Loop(self._wake_what_is_due)
        self._messages, self._thoughts = Loop(self._send_messages), Loop(self._catch_up)
        self._loops = [self.timekeeper.loop, self._watch, self._messages, self._thoughts]
        self._ctx.db.on_commit.append(self._watch.wake)

    async def run(self) -> None:
        await self._client.wait_until_ready()
        try:
            await asyncio.gather(*(loop.run() for loop in [*self._loops, Loop(self._tidy)]))
        finally:
            await self.timekeeper.pause("stopped")

    def wake(self) -> None:
        for loop in self._loops:
            loop.wake()

    async def _wake_what_is_due(self) -> float:
        upcoming = await outbox.upcoming(self._ctx)
        self.timekeeper.notice(upcoming.ruling)
        idle: float = DAY
        for loop, due in ((self._messages, upcoming.message), (self._thoughts, upcoming.thought)):
            if (left := self._until(due)) > 0:
                idle = min(idle, left)
            else:
                loop.wake()
        return idle

    async def _send_messages(self) -> float:
        client, ctx = self._client, self._ctx
        if self.timekeeper.is_paused or self._until((await outbox.upcoming(ctx)).message) > 0:
            return DAY

        for invitation in await challenges.expire(ctx, BATCH):
            if message_id := invitation.challenge.message_id:
                notice = Payload(challenge_views.closed(invitation, "expired"))
                await channels.try_edit(client, invitation.challenge.channel_id, message_id, notice)
        redraws = await outbox.due(ctx, "redraw_at", BATCH)
        worked = await for_each(redraws, self._redraw, PATIENCE)
        calls = await outbox.due(ctx, "alert_at", BATCH) + await outbox.due(ctx, "warn_at", BATCH)
        worked &= await for_each(calls, partial(alerts.send_due, client), PATIENCE)
        stale = await tournaments.due(ctx, "redraw_at", BATCH)
        worked &= await for_each(stale, partial(standings.refresh, client), PATIENCE)
        if not worked:
            await asyncio.sleep(AFTER_FAILURE)
        elif max(len(redraws), len(calls)) >= BATCH:
            await asyncio.sleep(1)
        return 0

    async def _catch_up(self) -> float:
        """Pair rounds, and take the computer's turns that a restart or a full queue put off."""
        ctx = self._ctx
        if self._until((await outbox.upcoming(ctx)).thought) > 0:
            return DAY
        worked = await for_each(
            await tournaments.due(ctx, "step_at", BATCH), partial(rounds.step, ctx)
        )
        if not (await for_each(await outbox.due(ctx, "think_at", BATCH), self._think) and worked):
            await asyncio.sleep(AFTER_FAILURE)
        return 0

    async def _think(self, game_id: int) -> None:
        await outbox.postpone(self._ctx, "think_at", game_id)
        await computer.respond(self._client, game_id)
        await boards.refresh(self._client, game_id)

    async def _redraw(self, game_id: int) -> None:
        # Put off first, so that a board that cannot be drawn does not hold up the others.
        await outbox.postpone(self._ctx, "redraw_at", game_id)
        await threads.open_unprompted(self._client, game_id)
        await boards.refresh(self._client, game_id)
        await alerts.send_due(self._client, game_id)

    async def _tidy(self) -> float:
        """Needs no waking: nothing it does is due sooner than a day after its cause."""
        if self.timekeeper.is_paused:
            return HOUR
        await privacy.reconcile(self._ctx, {guild.id for guild in self._client.guilds})
        return self._until(await privacy.tidy(self._ctx))

    def _until(self, due: int | None) -> float:
        # A sleep never outlasts a day, in case the machine's clock is changed under it.
        return DAY if due is None else min(due - self._ctx.now(), DAY)
