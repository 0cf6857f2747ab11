"""Ending games on time, and never for time in which nobody could have moved."""

import logging
from contextlib import suppress

from bot.loops import AFTER_FAILURE, Loop, for_each
from bot.services import clocks
from bot.services.context import Context
from bot.services.errors import StorageError
from storage.models import DAY, HOUR

log = logging.getLogger(__name__)

# Waking this much later than planned means that the machine was asleep.
OVERSLEPT = 30
# While clocks run, the bot notes that it is alive: at most this often, and at least hourly. After a
# crash it counts itself away since the last note, which errs on the players' side.
PULSE = 10


class Timekeeper:
    def __init__(self, ctx: Context) -> None:
        self.loop = Loop(self._step)
        self._ctx = ctx
        self._pauses: set[object] = set()
        self._was_away = True
        self._noted_at = 0
        self._wake_by: float | None = None
        self._heard_at: int | None = None
        self._listening = False

    @property
    def is_paused(self) -> bool:
        return bool(self._pauses)

    async def pause(self, cause: object) -> None:
        """Stop every clock, until each cause has been passed to `resume`."""
        self._pauses.add(cause)
        was_running = not (self._was_away or self._overslept())
        self._was_away = True
        if was_running:
            with suppress(StorageError):
                await clocks.note_alive(self._ctx, self._last_sign_of_life())

    def resume(self, cause: object) -> None:
        self._pauses.discard(cause)

    def notice(self, deadline: int | None) -> None:
        """After a commit, with the nearest deadline. Most commits need no look at the clocks."""
        if deadline is not None and (
            self._wake_by is None
            or deadline <= self._wake_by
            or self._ctx.now() - self._noted_at >= PULSE
        ):
            self.loop.wake()

    def heard_from_discord(self) -> None:
        self._heard_at = self._ctx.now()
        if self._listening:
            self.loop.wake()

    def _last_sign_of_life(self) -> int:
        """A link can die in silence, which discord.py takes a minute to notice."""
        return self._heard_at or self._ctx.now()

    def _overslept(self) -> bool:
        return self._wake_by is not None and self._ctx.now() > self._wake_by + OVERSLEPT

    async def _step(self) -> float:
        self._was_away |= self._overslept()
        self._wake_by, self._listening = None, False
        if self.is_paused:
            return DAY
        try:
            idle = await self._keep_time()
        except StorageError:
            # Moves cannot be stored either, so this time is given back.
            self._was_away = True
            raise
        self._wake_by = self._ctx.now() + idle
        return idle

    async def _keep_time(self) -> float:
        ctx = self._ctx
        if self._was_away:
            if (away := await clocks.give_back_downtime(ctx)) >= clocks.WORTH_A_REDRAW:
                log.info("clocks given back the time away seconds=%s", away)
            self._was_away, self._noted_at = False, ctx.now()

        due = await clocks.next_due(ctx)
        if due is None:
            return DAY
        left = due - ctx.now()
        if ctx.now() - self._noted_at >= PULSE:
            await clocks.note_alive(ctx, self._last_sign_of_life())
            self._noted_at = ctx.now()
        if left > 0:
            return min(left, max(left // 4, PULSE), HOUR)
        # A game is lost only once Discord has been heard since its deadline. In a quiet server
        # that is the next heartbeat.
        overdue = await clocks.overdue(ctx, self._last_sign_of_life())
        self._listening = not overdue
        worked = await for_each(overdue, self._flag)
        return 0 if overdue and worked else AFTER_FAILURE

    async def _flag(self, game_id: int) -> None:
        try:
            await clocks.flag(self._ctx, game_id)
        except StorageError:
            self._was_away = True
            raise
