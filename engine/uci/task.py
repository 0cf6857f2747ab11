"""One `go`, from the command to its `bestmove`, in a thread of its own."""

import threading
from collections.abc import Callable
from time import perf_counter

from engine.game import Game
from engine.search import LEVELS, Progress
from engine.uci.messages import NO_MOVE, Limits
from engine.uci.thinker import Found, Thinker

_FIRST_ROUND = 0.25
# With this long for a move, a share of it goes to guessing the reply.
_LEAST_FOR_A_REPLY = 0.5
_REPLY_SHARE = 0.05
_MOST_TIME_TO_STOP = 0.1


class Task:
    def __init__(
        self, thinker: Thinker, game: Game, level: int, limits: Limits, say: Callable[[str], None]
    ) -> None:
        self._thinker, self._game, self._level = thinker, game, level
        self._limits, self._say = limits, say
        self._began = self._clock_started = perf_counter()
        self._stopped = threading.Event()
        # Set once the answer is wanted: at the start, or else by `stop` or `ponderhit`.
        self._wanted = threading.Event()
        if not limits.open_ended:
            self._wanted.set()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def start_clock(self) -> None:
        if not self._wanted.is_set():
            self._clock_started = perf_counter()
            self._wanted.set()

    def stop(self) -> None:
        self._stopped.set()
        self._wanted.set()
        self._thread.join()

    def finish(self) -> None:
        """Let a search with a limit run to it, and stop any other."""
        if self._wanted.is_set():
            self._thread.join()
        self.stop()

    def _run(self) -> None:
        answer = NO_MOVE
        try:
            if self._game.is_over:
                self._wanted.wait()
            else:
                answer = self._answer()
        finally:
            # Even after a fault, the driver must not be left waiting.
            self._say(f"bestmove {answer}")

    def _answer(self) -> str:
        found = self._ponder()
        if found and self._stopped.is_set():
            return found.move
        seconds = self._limits.seconds
        deadline = self._clock_started + seconds - min(seconds / 20, _MOST_TIME_TO_STOP)
        guesses_reply = self._level == LEVELS[-1] and seconds >= _LEAST_FOR_A_REPLY
        spare = seconds * _REPLY_SHARE if guesses_reply else 0
        found = self._find(self._game, deadline - spare, self._stopped, self._report)
        after, reply = self._game.play(found.move), ""
        if spare and after.turn not in (None, self._game.turn) and not self._stopped.is_set():
            until = min(deadline, perf_counter() + spare)
            reply = self._find(after, until, self._stopped, lambda _: None).move
        self._tell(found, reply)
        return f"{found.move} ponder {reply}" if reply else found.move

    def _ponder(self) -> Found | None:
        """Ever longer searches, since each divides its time between proving and estimating."""
        best, seconds = None, _FIRST_ROUND
        while not self._wanted.is_set():
            deadline = perf_counter() + seconds
            found = self._find(self._game, deadline, self._wanted, self._report)
            if best is None or not self._wanted.is_set():
                best = found
                self._tell(best)
            if perf_counter() < deadline - seconds / 2:
                # It ended early, so more time would add nothing.
                self._wanted.wait()
            seconds *= 2
        return best

    def _find(
        self, game: Game, until: float, cut: threading.Event, report: Callable[[Progress], None]
    ) -> Found:
        return self._thinker.find(game, self._level, self._limits.depth, until, cut, report)

    def _report(self, now: Progress) -> None:
        self._say(f"info {self._effort(now)}")

    def _tell(self, found: Found, reply: str = "") -> None:
        if found.margin is not None:
            effort = self._effort(found.progress)
            self._say(f"info {effort} score cp {100 * found.margin} pv {found.move}{reply}")

    def _effort(self, now: Progress | None) -> str:
        time = f"time {round(1000 * (perf_counter() - self._began))}"
        return f"depth {now.depth} nodes {now.nodes} {time}" if now else time
