"""Searches run in worker processes, behind a fair and bounded queue."""

import asyncio
import logging
import multiprocessing
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.services.computer import worker
from bot.services.errors import Reason, Refusal

log = logging.getLogger(__name__)
_T = TypeVar("_T")

MAX_JOBS = 64
MAX_JOBS_A_PLAYER = 3
HUNG_AFTER = 20


class Thinker:
    """Each player has one job in line at a time, so players are served in rotation."""

    def __init__(self, workers: int = 1, cache: Path | None = None, endgame_mb: int = 0) -> None:
        self._setup = (cache, endgame_mb)
        self._free = asyncio.Semaphore(workers)
        # A pool of one for each worker, started when needed: a crash then costs one job.
        self._idle: list[ProcessPoolExecutor] = []
        self._pools: set[ProcessPoolExecutor] = set()
        self._jobs: Counter[int] = Counter()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_busy(self) -> bool:
        return self._free.locked()

    async def run(self, user_id: int, job: Callable[[], _T]) -> _T:
        """`job` is sent to another process, so it must pickle."""
        if self._jobs.total() >= MAX_JOBS or self._jobs[user_id] >= MAX_JOBS_A_PLAYER:
            raise Refusal(Reason.COMPUTER_BUSY)
        self._jobs[user_id] += 1
        try:
            async with self._turns.setdefault(user_id, asyncio.Lock()), self._free:
                try:
                    return await self._on_a_worker(job)
                except BrokenExecutor:
                    log.warning("a search worker died and is replaced")
                    return await self._on_a_worker(job)
        finally:
            self._jobs -= Counter([user_id])

    def close(self) -> None:
        while self._pools:
            self._pools.pop().shutdown(wait=False, cancel_futures=True)

    async def _on_a_worker(self, job: Callable[[], _T]) -> _T:
        pool = self._idle.pop() if self._idle else self._new_pool()
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(pool, worker.run, job, HUNG_AFTER)
        except BrokenExecutor:
            self._pools.discard(pool)
            pool.shutdown(wait=False)
            raise
        finally:
            if pool in self._pools:
                self._idle.append(pool)

    def _new_pool(self) -> ProcessPoolExecutor:
        # Spawned, since a fork would copy the bot's threads' locks and its open database.
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(1, context, worker.start, self._setup)
        self._pools.add(pool)
        return pool
