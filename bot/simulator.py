"""Making simcord patient, for the demo and the tests."""

import math
from contextlib import AbstractContextManager
from typing import Any
from unittest import mock

from simcord import _settlement

# Real seconds for which simcord waits on the bot. Only a bot that hangs should reach them.
SETTLE_TIMEOUT = 300


def timers_wait_for_the_clock() -> AbstractContextManager[object]:
    """Otherwise simcord sits through each of the bot's sleeps that is under its timeout."""
    return mock.patch.object(_settlement, "_callback_fire_time", _only_if_due)


def _only_if_due(state: Any, timer: Any) -> float:
    return -math.inf if timer.when is None or timer.when <= state.virtual_time else math.inf
