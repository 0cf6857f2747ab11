"""Hearing that the host wants the process to stop."""

import asyncio
import ctypes
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress


def stop_signal() -> asyncio.Event:
    """Return an event that Ctrl-C, SIGTERM or closing the window sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    _on_stop(loop, stop.set)
    return stop


if sys.platform == "win32":
    _CTRL_C, _CTRL_BREAK = 0, 1
    # Windows may call a handler at any time, so none may be collected.
    _handlers: list[object] = []

    def _on_stop(loop: asyncio.AbstractEventLoop, stop: Callable[[], None]) -> None:
        def handle(event: int) -> bool:
            with suppress(RuntimeError):  # The loop has already closed.
                loop.call_soon_threadsafe(stop)
            if event not in (_CTRL_C, _CTRL_BREAK):
                # The window is closing, and the process ends as soon as this returns.
                time.sleep(60)
            return True

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)

else:

    def _on_stop(loop: asyncio.AbstractEventLoop, stop: Callable[[], None]) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
        # This one is ignored under nohup, whose user wants the bot to outlive the window.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            loop.add_signal_handler(signal.SIGHUP, stop)
