"""Making simcord patient, for the demo and the tests."""

from contextlib import AbstractContextManager
from typing import Any
from unittest import mock

from simcord import Env

# Real seconds for which simcord waits on the bot. Only a bot that hangs should reach them.
SETTLE_TIMEOUT = 300
# discord.py's own start-up waits on timers shorter than this.
_MOMENT = 0.1


def timers_wait_for_the_clock() -> AbstractContextManager[object]:
    """Only `advance_time` fires the bot's timers.

    simcord also fires them by the real clock, and moves its own to match. On a busy machine that
    would time requests out, and each click would sit through the bot's sleeps.
    """
    by_the_real_clock = Env._schedule_timer

    def if_momentary(env: Env, timer: Any, *rest: Any) -> None:
        if timer.when - env._virtual_time < _MOMENT:
            by_the_real_clock(env, timer, *rest)

    return mock.patch.object(Env, "_schedule_timer", if_momentary)
