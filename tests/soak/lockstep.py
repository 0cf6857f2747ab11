"""Doing the work of the bot's threads and workers on the spot, so that a seed repeats its run."""

import asyncio
import sqlite3
from contextlib import ExitStack, contextmanager
from unittest import mock

import aiosqlite
import simcord.env

from bot.delivery.painter import Painter
from bot.services.computer import coaching, guard
from bot.services.computer.thinker import Thinker
from engine.search.loading import Loader


class _Connection(aiosqlite.Connection):
    @classmethod
    async def open(cls, *args, **kwargs):
        opened = cls(None, iter_chunk_size=64)
        opened._connection = sqlite3.connect(*args, **kwargs)
        return opened

    async def _execute(self, call, *args, **kwargs):
        # Other tasks still get their turn, as they do while a thread works.
        await asyncio.sleep(0)
        return call(*args, **kwargs)

    async def close(self):
        self._connection = self._connection.close()


async def _think(_thinker, job):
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
            patch(aiosqlite, "connect", _Connection.open),
            patch(Thinker, "_on_a_worker", _think),
            patch(Painter, "paint", _paint),
            patch(simcord.env, "_is_parked", _is_parked),
            patch(simcord.env, "_virtualize_recognized_waits", lambda *_: None),
            # Otherwise a timer also fires in real time, and a busy machine moves the clock.
            patch(simcord.Env, "_schedule_timer", lambda *_: None),
            # Plain Python, which needs no compiling.
            patch(Loader, "_compiled", return_value=None),
            patch(guard, "AHEAD", 1),
            *(patch(coaching, name, 0.02) for name in thinking_times),
        ):
            stack.enter_context(each)
        yield
