"""Doing what the agenda says is due, in one lane a channel, so that trouble stays where it is."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from bot.context import Context
from bot.errors import FAILURES, is_refused
from bot.schedule.loops import Loop, report, until_stored
from bot.workers import Busy
from storage import agenda
from storage.agenda import Item, Lane
from storage.database import Database
from storage.errors import StorageError
from storage.times import DAY, HOUR, MINUTE
from storage.transaction import Tx

# This keeps us under Discord's 50 requests a second. A job that is slow stops counting.
AT_ONCE, SLOW_AFTER = 4, 1.0
# After this long, a job no longer keeps the rest of its lane waiting.
STUCK_AFTER = 30
FIRST_RETRY = 5
# About a week of tries, ever more rarely, since Discord bans hosts that pile refusals up.
TRIES_AFTER_A_REFUSAL = 17

# It is handed the client and its item.
_Job = TypeVar("_Job", bound=Callable[[Any, Item], Awaitable[None]])
JOBS: dict[str, Callable[[Any, Item], Awaitable[None]]] = {}
_PERSISTENT: set[str] = set()


def job(*tasks: str, despite_refusals: bool = False) -> Callable[[_Job], _Job]:
    """Say how a task is done. It must do no harm if it is repeated, or comes early."""

    def register(function: _Job) -> _Job:
        JOBS.update(dict.fromkeys(tasks, function))
        _PERSISTENT.update(tasks if despite_refusals else ())
        return function

    return register


def simple_job(task: str, rule: Callable[[Context, int], Awaitable[None]]) -> None:
    """For a task that a rule does alone, given its subject's id."""
    JOBS[task] = lambda client, item: rule(client.ctx, item.subject_id)


class _Running(NamedTuple):
    item: Item
    since: float
    task: asyncio.Task[None]


class Dispatcher:
    def __init__(self, db: Database, client: object) -> None:
        self._db, self._client = db, client
        self._loop = Loop(self._start_what_is_due)
        self._running: dict[int, _Running] = {}
        self._asleep_until = math.inf
        db.on_commit.append(self._wake_if_sooner)

    async def run(self) -> None:
        try:
            await self._loop.run()
        finally:
            tasks = [running.task for running in self._running.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self) -> None:
        self._loop.wake()

    def _wake_if_sooner(self, tx: Tx) -> None:
        if tx.next_due < self._asleep_until:
            self._loop.wake()

    async def _start_what_is_due(self) -> float:
        """Returns how long there is nothing to start. Cosmetic items come last, and one by one."""
        self._asleep_until = math.inf
        async with self._db.read() as tx:
            items = await agenda.next_up(tx, self._busy_lanes(), list(self._running), AT_ONCE)
        idle: float = STUCK_AFTER if self._busy_lanes() else DAY
        for item in items:
            quick = self._younger_than(SLOW_AFTER)
            if (wait := item.due_at - self._db.now()) > 0:
                idle = min(idle, wait)
            elif len(quick) >= AT_ONCE or (item.cosmetic and any(q.cosmetic for q in quick)):
                idle = min(idle, SLOW_AFTER)
            elif item.lane not in self._busy_lanes():
                began = asyncio.get_running_loop().time()
                task = asyncio.create_task(self._work(item))
                self._running[item.id], idle = _Running(item, began, task), 0
        self._asleep_until = self._db.now() + idle
        return idle

    def _younger_than(self, seconds: float) -> list[Item]:
        now = asyncio.get_running_loop().time()
        return [each.item for each in self._running.values() if now < each.since + seconds]

    def _busy_lanes(self) -> set[Lane]:
        return {item.lane for item in self._younger_than(STUCK_AFTER)}

    async def _work(self, item: Item) -> None:
        retry_in = None
        try:
            await JOBS[item.task](self._client, item)
        except Exception as error:
            report(f"not done task={item.task} {item.kind}={item.subject_id}", error)
            retry_in = _retry_in(item, error)

        async def note(tx: Tx) -> None:
            if retry_in is None:
                agenda.done(tx, item)
            else:
                agenda.failed(tx, item, tx.now + retry_in)

        # It counts as running until this is stored, or it would be done again and again.
        try:
            await until_stored(self._db, note)
        except Exception as error:
            report(f"not noted task={item.task}", error)
            await asyncio.sleep(HOUR)
        del self._running[item.id]
        self._loop.wake()


def _retry_in(item: Item, error: Exception) -> int | None:
    """Soon after trouble that will pass, rarely after a fault of ours."""
    if is_refused(error):
        again = item.task in _PERSISTENT and item.tries < TRIES_AFTER_A_REFUSAL
        return min(MINUTE << item.tries, DAY) if again else None
    passing = isinstance(error, (Busy, StorageError, *FAILURES))
    return min(FIRST_RETRY << min(item.tries, 10), MINUTE if passing else HOUR)
