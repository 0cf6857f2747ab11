"""Doing what the agenda says is due, in one lane a channel, so that trouble stays where it is."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.delivery.client import FAILURES, is_refusal
from bot.schedule.loops import AFTER_FAILURE, Loop, report
from bot.services import upkeep
from bot.services.context import Context
from bot.services.errors import Refusal, StorageError
from storage.agenda import Item, Lane, Task
from storage.times import DAY, HOUR, MINUTE

# This keeps us under Discord's 50 requests a second. A job that is slow stops counting.
AT_ONCE, SLOW_AFTER = 4, 1.0
FIRST_RETRY = 5
# An old board or alert would mislead for good, so these wait about a week for access to return.
CLEARING_UP, CLEARING_TRIES = (Task.DELETE, Task.RELINK), 17


class _Running(NamedTuple):
    item: Item
    since: float
    task: asyncio.Task[None]


class Dispatcher:
    def __init__(self, ctx: Context, do: Callable[[Item], Awaitable[None]]) -> None:
        self._ctx, self._do = ctx, do
        self._loop = Loop(self._start_what_is_due)
        self._lanes: dict[Lane, _Running] = {}
        ctx.db.on_commit.append(self._loop.wake)

    async def run(self) -> None:
        try:
            await self._loop.run()
        finally:
            tasks = [running.task for running in self._lanes.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _start_what_is_due(self) -> float:
        """Returns how long there is nothing to start. Cosmetic items come last, and one by one."""
        idle: float = DAY
        busy = set(self._lanes)
        for item in await upkeep.next_up(self._ctx, busy, AT_ONCE):
            now = asyncio.get_running_loop().time()
            quick = [each for each in self._lanes.values() if now < each.since + SLOW_AFTER]
            in_the_way = [each for each in quick if each.item.cosmetic and item.cosmetic]
            if (wait := item.due_at - self._ctx.now()) > 0:
                idle = min(idle, wait)
            elif in_the_way or len(quick) >= AT_ONCE:
                return min(idle, SLOW_AFTER)
            elif item.lane not in self._lanes:
                self._lanes[item.lane] = _Running(item, now, asyncio.create_task(self._work(item)))
                idle = 0
        return idle

    async def _work(self, item: Item) -> None:
        retry_in = None
        try:
            await self._do(item)
        except Exception as error:
            report(f"not done task={item.task} {item.kind}={item.subject_id}", error)
            retry_in = _retry_in(item, error)
        # The lane is held until this is stored, or the item would be done again and again.
        while not await self._note(item, retry_in):  # noqa: ASYNC110
            await asyncio.sleep(AFTER_FAILURE)
        del self._lanes[item.lane]
        self._loop.wake()

    async def _note(self, item: Item, retry_in: int | None) -> bool:
        try:
            await upkeep.finished(self._ctx, item, retry_in)
        except StorageError as error:
            report("the agenda cannot be written", error)
            return False
        return True


def _retry_in(item: Item, error: Exception) -> int | None:
    """Rarely after a fault of ours, and after a refusal by Discord only to clear up."""
    if is_refusal(error):
        again = item.task in CLEARING_UP and item.tries < CLEARING_TRIES
        return min(MINUTE << item.tries, DAY) if again else None
    passing = isinstance(error, (Refusal, StorageError, *FAILURES))
    return min(FIRST_RETRY << min(item.tries, 10), MINUTE if passing else HOUR)
