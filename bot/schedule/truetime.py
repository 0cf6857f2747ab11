"""The time of day as Discord tells it, so that the host's clock may be wrong.

It is the monotonic clock, which nobody can set, plus an offset that Discord's answers correct.
"""

import logging
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

from storage.times import MINUTE

log = logging.getLogger(__name__)

# Finding that we are this many seconds behind means that the host has slept.
LEAP = 5


class TrueTime:
    """Until Discord has answered, it is the host's time. Logging in brings the first answer."""

    def __init__(self) -> None:
        self.on_leap: list[Callable[[], None]] = []
        self._offset: float | None = None
        # After running fast, the time stands still here instead of going back.
        self._floor = 0.0

    def now(self) -> int:
        return int(max(self._estimate(), self._floor))

    def trace(self) -> aiohttp.TraceConfig:
        """Return the hooks with which an HTTP session reports the date of each answer."""
        config = aiohttp.TraceConfig()
        config.on_request_start.append(self._note_request)
        config.on_request_end.append(self._read_answer)
        return config

    def answered(self, date: float, asked_at: float) -> None:
        """Learn from an answer, dated in whole seconds, to a request sent at `asked_at` by us."""
        estimate = self._estimate()
        is_fast = asked_at >= date + 1
        if self._offset is None:
            if abs(estimate - date) > MINUTE:
                log.warning(
                    "the host's clock is wrong, so Discord's is used ahead_by=%.0f", estimate - date
                )
            self._set(date if is_fast else max(estimate, date))
        elif is_fast:
            self._floor = max(estimate, self._floor)
            self._set(date)
        else:
            self.has_reached(date)

    def has_reached(self, stamp: float) -> None:
        """Learn from anything that Discord has dated, which cannot be in the future."""
        behind = stamp - self._estimate()
        if self._offset is not None and behind > 0:
            self._set(stamp)
            if behind > LEAP:
                for listener in self.on_leap:
                    listener()

    def _estimate(self) -> float:
        if self._offset is None:
            return discord.utils.utcnow().timestamp()
        return time.monotonic() + self._offset

    def _set(self, now: float) -> None:
        self._offset = now - time.monotonic()

    async def _note_request(self, _session: object, request: SimpleNamespace, _: object) -> None:
        request.asked_at = self._estimate()

    async def _read_answer(
        self, _session: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        date = end.response.headers.get("Date")
        # A file from the CDN may carry the date on which it was cached.
        if date and str(end.url).startswith(discord.http.Route.BASE):
            self.answered(parsedate_to_datetime(date).timestamp(), request.asked_at)


class _GatewayLimiter(discord.gateway.GatewayRatelimiter):
    """discord.py's own would silence a shard for as long as the host's clock was set back."""

    def get_delay(self) -> float:
        self.window = min(self.window, time.time())
        return super().get_delay()


discord.gateway.GatewayRatelimiter = _GatewayLimiter  # type: ignore[misc]
