"""Adjustments that make tests under simcord quick."""

import sqlite3
from contextlib import closing, contextmanager, nullcontext
from unittest import mock

import simcord

from bot import workers
from bot.computer.rules import coaching
from bot.workers import Workers
from storage.database import Database

_spare_workers = []
_connections = {}


def number_as_the_first_release_did(backend):
    """Each command takes an id, which would move the server's away from those in `data/v1`."""
    backend._sequences = dict.fromkeys(backend._sequences, 24)
    backend._reserved_ids.clear()


def quick_looks():
    """simcord's look at each task is dear, and pointless while work is plainly in hand."""

    def unless_busy(look):
        def quick(state, *rest):
            querying = any(lock.locked() for lock in state.bot.ctx.db._locks.values())
            ready = any(each.when is None for each in state.work.callbacks)
            return not (querying or ready or state.work.executors) and look(state, *rest)

        return quick

    names = ("_is_parked", "_virtualize_recognized_waits")
    quickened = {name: unless_busy(getattr(simcord.env, name)) for name in names}
    return mock.patch.multiple(simcord.env, **quickened)


@contextmanager
def kept_connections():
    """Each new connection parses the schema, so the tests keep one for as long as the bot does."""
    open_, close = Database.open, Database.close

    async def open_both(own):
        await open_(own)
        _connections[own] = sqlite3.connect(own.path, check_same_thread=False)

    async def close_both(own):
        if own in _connections:
            _connections.pop(own).close()
        await close(own)

    with mock.patch.multiple(Database, open=open_both, close=close_both):
        yield


def connection_to(path):
    kept = [each for database, each in _connections.items() if database.path == path]
    return nullcontext(kept[0]) if kept else closing(sqlite3.connect(path))


@contextmanager
def warm_workers():
    """A worker process takes seconds to start, so each bot hands its own on to the next."""
    start, close = Workers._new_pool, Workers.close

    def take_over(own):
        if not _spare_workers:
            return start(own)
        own._pools.append(_spare_workers.pop())
        return own._pools[-1]

    def hand_on(own):
        while own._idle:
            _spare_workers.append(own._idle.pop())
            own._pools.remove(_spare_workers[-1])
        close(own)

    # At a low priority, a worker would get less time than the simulator that waits for it.
    with (
        mock.patch.multiple(Workers, _new_pool=take_over, close=hand_on),
        mock.patch.object(workers, "_give_way"),
        # From a cold cache, the compiled search takes longer to build than a test may run.
        mock.patch.object(coaching, "wait_for_search", mock.AsyncMock()),
    ):
        yield
