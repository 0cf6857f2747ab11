"""What runs inside a search worker. It imports the engine and nothing of the bot."""

import faulthandler
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bot import logs
from engine import search

_T = TypeVar("_T")


def start(cache: Path | None, endgame_mb: int) -> None:
    # Ctrl-C reaches the whole process group, and stopping the workers is the bot's job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    logs.configure("INFO")
    search.configure(cache=cache, endgame_mb=endgame_mb, wait=False)


def run(job: Callable[[], _T], hung_after: float) -> _T:
    """A job that hangs takes its process down, and the bot starts another."""
    faulthandler.dump_traceback_later(hung_after, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()


def _die_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
