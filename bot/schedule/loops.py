"""Background work that sleeps until it is due, and that no failure stops."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

from bot.errors import FAILURES
from bot.workers import Busy
from storage.database import Database
from storage.errors import StorageError
from storage.transaction import Tx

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
                report("scheduled work failed", error)
                await asyncio.sleep(AFTER_FAILURE)
                continue
            if idle > 0 and not self._woken:
                self._nap = asyncio.create_task(asyncio.sleep(idle))
                try:
                    await asyncio.wait([self._nap])
                finally:
                    self._nap.cancel()


async def until_stored(db: Database, write: Callable[[Tx], Awaitable[None]]) -> None:
    """For the write that follows a new message. Given up, it would lead to a second message."""
    while True:
        try:
            async with db.write() as tx:
                return await write(tx)
        except StorageError as error:
            log.warning("what was done is not noted yet error=%s", error)
            await asyncio.sleep(AFTER_FAILURE)


def report(event: str, error: Exception) -> None:
    if isinstance(error, (Busy, *FAILURES)):
        log.warning("%s error=%r", event, error)
    else:
        fault = None if isinstance(error, StorageError) else error
        log.error("%s error=%r", event, error, exc_info=fault)
