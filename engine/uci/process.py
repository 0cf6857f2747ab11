"""Lines to and from a child process. Threads do all that can block, so every wait has an end."""

import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from time import perf_counter
from typing import IO

from engine.errors import MancalaError
from engine.uci import family

# These bound the memory that a flood of output can take.
_LONGEST_LINE = 4096
_MOST_LINES = 1000
_SECONDS_TO_LEAVE = 1.0
# On Windows a wait does not hear Ctrl-C, so it is made of short ones.
_WAKE_EVERY = 0.2


class EngineError(MancalaError):
    """Another engine has failed. The message says how, and reads on from "The engine"."""


class Process:
    def __init__(self, command: str) -> None:
        self._child, self._kill_family = _start(command)
        self._to_send: SimpleQueue[str | None] = SimpleQueue()
        self._heard: deque[str] = deque(maxlen=_MOST_LINES)
        self._news = threading.Event()
        self._is_silent = False
        self._complaint = ""
        _in_a_thread(self._write)
        _in_a_thread(self._read)
        self._complaints = _in_a_thread(self._read_complaints)

    def ask(self, lines: list[str], answer: str, seconds: float) -> list[list[str]]:
        """The words of each line that comes back, up to the first that begins with `answer`."""
        # What it said unasked is no answer to this.
        self._heard.clear()
        for line in lines:
            self._to_send.put(line)
        replies: deque[list[str]] = deque(maxlen=_MOST_LINES)
        for left in _countdown(seconds):
            self._news.clear()
            was_silent = self._is_silent
            if self._heard:
                replies.append(self._heard.popleft().split())
                if replies[-1][0] == answer:
                    return list(replies)
            elif was_silent:
                raise EngineError(self._how_it_ended())
            else:
                self._news.wait(min(left, _WAKE_EVERY))
        if self._child.poll() is not None:
            raise EngineError(self._how_it_ended())
        raise EngineError(f"hung: it sent no {answer} within {seconds:g} s")

    def close(self) -> None:
        self._to_send.put("quit")
        self._to_send.put(None)
        try:
            self._wait()
        finally:
            with suppress(OSError):
                self._kill_family()
            self._child.kill()
            self._wait()

    def _wait(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_SECONDS_TO_LEAVE)
        return self._child.returncode

    def _how_it_ended(self) -> str:
        status = self._wait()
        self._complaints.join(_SECONDS_TO_LEAVE)
        if status is None:
            how = "it closed its output"
        else:
            how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return f"crashed ({how}): {self._complaint}" if self._complaint else f"crashed ({how})"

    def _write(self) -> None:
        assert self._child.stdin is not None
        # A broken pipe is reported by `ask`, which gets no answer.
        with suppress(OSError), self._child.stdin as pipe:
            while (line := self._to_send.get()) is not None:
                pipe.write(f"{line}\n".encode())
                pipe.flush()

    def _read(self) -> None:
        for line in _lines(self._child.stdout):
            self._heard.append(line)
            self._news.set()
        self._is_silent = True
        self._news.set()

    def _read_complaints(self) -> None:
        for line in _lines(self._child.stderr):
            self._complaint = line[:200]


def _countdown(seconds: float) -> Iterator[float]:
    """The time left. A spell in which this process stood still is not held against the engine."""
    while seconds > 0:
        began = perf_counter()
        yield seconds
        seconds -= min(perf_counter() - began, 2 * _WAKE_EVERY)


def _start(command: str) -> family.Family:
    if not command.strip():
        raise EngineError("has no command. Give the one that starts it")
    try:
        return family.start(command)
    except (OSError, ValueError) as error:
        raise EngineError(f"could not be started ({error}). Check its command") from error


def _lines(pipe: IO[bytes] | None) -> Iterator[str]:
    """Those that are not blank, and safe to print."""
    assert pipe is not None
    with pipe:
        while data := pipe.readline(_LONGEST_LINE):
            text = data.decode(errors="replace")
            if line := "".join(char if char.isprintable() else " " for char in text).strip():
                yield line


def _in_a_thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
