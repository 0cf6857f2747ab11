"""Compiled code cannot read a clock or hear Ctrl-C, so the caller's thread stays free for both."""

import threading
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

_REPORT_EVERY = 0.25


def run_until(
    deadline: float, work: Callable[[], None], stop: Callable[[], None], report: Callable[[], None]
) -> None:
    """Run `work` in a thread until it is done, or has been stopped and has returned."""
    if perf_counter() >= deadline:
        return
    done = threading.Event()
    errors: list[Exception] = []

    def guarded() -> None:
        try:
            work()
        except Exception as error:
            errors.append(error)
        finally:
            done.set()

    thread = threading.Thread(target=guarded, daemon=True)
    try:
        thread.start()
        while not done.is_set() and (left := deadline - perf_counter()) > 0:
            done.wait(min(left, _REPORT_EVERY))
            report()
    finally:
        stop()
        with suppress(RuntimeError):  # It never started.
            thread.join()
    if errors:
        raise errors[0]
