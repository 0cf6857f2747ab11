"""The time of day, kept steady while the host's own clock jumps about."""

import time

import discord

# A smaller change is taken as it comes. A larger one is believed once it has lasted.
DRIFT, BELIEVED_AFTER = 5, 120


class HostClock:
    def __init__(self) -> None:
        # What is added to the monotonic clock, which nobody can set, to get the time of day.
        self._offset: float | None = None
        self._odd_offset, self._odd_since = 0.0, 0.0
        self.is_in_doubt = False

    def now(self) -> int:
        steady, wall = time.monotonic(), discord.utils.utcnow().timestamp()
        offset = wall - steady
        if self._offset is None or abs(offset - self._offset) <= DRIFT:
            self._offset, self.is_in_doubt = offset, False
            return int(wall)
        if not self.is_in_doubt or abs(offset - self._odd_offset) > DRIFT:
            self._odd_offset, self._odd_since, self.is_in_doubt = offset, steady, True
        return int(steady + self._offset)

    @property
    def has_been_set(self) -> bool:
        self.now()
        return self.is_in_doubt and time.monotonic() - self._odd_since >= BELIEVED_AFTER

    def believe(self) -> None:
        self._offset = None
