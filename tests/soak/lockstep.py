"""Doing the work of the bot's threads and workers on the spot, so that a seed repeats its run."""

import asyncio
import sqlite3
from contextlib import ExitStack, contextmanager
from unittest import mock

import aiosqlite
import simcord.env

from bot.chat.painter import Painter
from bot.computer.rules import coaching
from bot.workers import Workers
from engine.search.loading import Loader


class _OnTheSpot:
    """A stand-in for one of aiosqlite's connections or cursors, without its thread."""

    def __init__(self, real):
        vars(self)["_real"] = real

    def __setattr__(self, name, value):
        setattr(self._real, name, value)

    def __getattr__(self, name):
        async def call(*values):
            result = getattr(self._real, name)(*values)
            # Other tasks still get their turn, as they do while a thread works.
            await asyncio.sleep(0)
            return _OnTheSpot(result)

        return call

    async def execute_fetchall(self, sql, values):
        rows = self._real.execute(sql, values).fetchall()
        await asyncio.sleep(0)
        return rows


async def _connect(path, **options):
    return _OnTheSpot(sqlite3.connect(path, **options))


async def _think(_workers, job):
    await asyncio.sleep(0)
    return job()


async def _paint(_painter, picture):
    await asyncio.sleep(0)
    return picture.still()


def _is_parked(*_):
    """With no threads at work, a loop that has nothing to run can only be waiting for a timer."""
    return not asyncio.get_running_loop()._ready


@contextmanager
def lockstep():
    patch = mock.patch.object
    thinking_times = [name for name in vars(coaching) if name.endswith("_SECONDS")]
    with ExitStack() as stack:
        for each in (
            patch(aiosqlite, "connect", _connect),
            patch(Workers, "_on_a_worker", _think),
            patch(Painter, "paint", _paint),
            patch(simcord.env, "_is_parked", _is_parked),
            patch(simcord.env, "_virtualize_recognized_waits", lambda *_: None),
            # Otherwise a timer also fires in real time, and a busy machine moves the clock.
            patch(simcord.Env, "_schedule_timer", lambda *_: None),
            # Plain Python, which needs no compiling.
            patch(Loader, "_compiled", return_value=None),
            *(patch(coaching, name, 0.02) for name in thinking_times),
        ):
            stack.enter_context(each)
        yield
