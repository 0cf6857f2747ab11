"""Searches and other heavy work run in worker processes, behind a fair and bounded queue."""

import asyncio
import ctypes
import faulthandler
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import logs
from engine import search
from engine.search.loading import Loader

log = logging.getLogger(__name__)
_T = TypeVar("_T")

MAX_JOBS = 64
MAX_JOBS_A_PLAYER = 3
HUNG_AFTER = 20
# A worker's priority on Unix, and on Windows.
_NICENESS, _BELOW_NORMAL = 15, 0x4000
_NO_ENDGAMES = partial(Loader, None, 0, wait=False)


class Busy(Exception):
    """There is no room for the job, or it took its worker down."""


class Workers:
    """Each player has one job in line at a time, so players are served in rotation."""

    def __init__(self, count: int = 1, make_loader: Callable[[], Loader] = _NO_ENDGAMES) -> None:
        self._make_loader = make_loader
        self._free = asyncio.Semaphore(count)
        # A pool of one for each worker, started when needed: a crash then costs one job.
        self._idle: list[ProcessPoolExecutor] = []
        self._pools: list[ProcessPoolExecutor] = []
        self._jobs: Counter[int] = Counter()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_busy(self) -> bool:
        return self._free.locked()

    async def run(self, user_id: int, job: Callable[[], _T]) -> _T:
        """`job` is sent to another process, so it must pickle. It is never run twice."""
        if self._jobs.total() >= MAX_JOBS or self._jobs[user_id] >= MAX_JOBS_A_PLAYER:
            raise Busy
        self._jobs[user_id] += 1
        try:
            async with self._turns.setdefault(user_id, asyncio.Lock()), self._free:
                return await self._on_a_worker(job)
        finally:
            self._jobs -= Counter([user_id])

    def close(self) -> None:
        while self._pools:
            self._pools.pop().shutdown(wait=False, cancel_futures=True)

    async def _on_a_worker(self, job: Callable[[], _T]) -> _T:
        pool = self._idle.pop() if self._idle else self._new_pool()
        try:
            running = asyncio.get_running_loop().run_in_executor(pool, _run, job, HUNG_AFTER)
        except BrokenExecutor:
            # An earlier job, or the system, has killed this one.
            self._pools.remove(pool)
            return await self._on_a_worker(job)
        _give_way()
        try:
            return await running
        except BrokenExecutor:
            log.warning("a worker hung or died, and is replaced")
            raise Busy from None
        finally:
            self._idle.append(pool)

    def _new_pool(self) -> ProcessPoolExecutor:
        # Spawned, since a fork would copy the bot's threads' locks and its open database.
        context = multiprocessing.get_context("spawn")
        self._pools.append(ProcessPoolExecutor(1, context, _start, (self._make_loader,)))
        return self._pools[-1]


def _give_way() -> None:
    """From here and not in the worker, whose imports alone would slow every game for a second."""
    for worker in multiprocessing.active_children():
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(worker.sentinel), _BELOW_NORMAL)
        else:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, worker.pid or 0, _NICENESS)


def _start(make_loader: Callable[[], Loader]) -> None:
    # Ctrl-C reaches the whole process group, and stopping the workers is the bot's job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    logs.configure("INFO")
    search.use(make_loader())


def _run(job: Callable[[], _T], hung_after: float) -> _T:
    """A job that hangs takes its process down."""
    faulthandler.dump_traceback_later(hung_after, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()


def _die_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
