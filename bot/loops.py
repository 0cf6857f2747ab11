"""Background work that sleeps until it is due, and that no failure stops."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

from bot.services.errors import Refusal, StorageError

log = logging.getLogger(__name__)

AFTER_FAILURE = 10


class Loop:
    """Runs `step` again and again. `step` returns how long there is nothing to do."""

    def __init__(self, step: Callable[[], Coroutine[None, None, float]]) -> None:
        self._step = step
        self._woken = False
        self._nap: asyncio.Task[None] | None = None

    def wake(self) -> None:
        self._woken = True
        if self._nap:
            self._nap.cancel()

    async def run(self) -> None:
        while True:
            self._woken = False
            try:
                # As a task, whose end a simulator can see at once.
                idle = await asyncio.create_task(self._step())
            except Exception as error:
                _report("scheduled work failed", error)
                await asyncio.sleep(AFTER_FAILURE)
                continue
            if idle > 0 and not self._woken:
                self._nap = asyncio.create_task(asyncio.sleep(idle))
                try:
                    await asyncio.wait([self._nap])
                finally:
                    self._nap.cancel()


async def for_each(
    ids: list[int], job: Callable[[int], Awaitable[object]], patience: float | None = None
) -> bool:
    """Do a job for each id at once, whatever becomes of the others, and say whether all worked."""

    async def attempt(each: int) -> bool:
        try:
            async with asyncio.timeout(patience):
                await job(each)
        except Exception as error:
            _report(f"scheduled work failed id={each}", error)
            return False
        return True

    return all(await asyncio.gather(*map(attempt, ids)))


def _report(event: str, error: Exception) -> None:
    expected = isinstance(error, StorageError | Refusal | TimeoutError)
    log.error("%s error=%r", event, error, exc_info=None if expected else error)
