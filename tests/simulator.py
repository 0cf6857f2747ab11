"""Adjustments to simcord itself, for the tests."""

from unittest import mock

import simcord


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
