"""Iterative deepening with MTD(f) over a position's moves, until the time is up."""

import math
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter

from engine.game import Game
from engine.search.probes import MAX_DEPTH, Searcher, lead, limits
from engine.search.results import Analysis, Progress

_REPORT_EVERY = 0.25
# Deep enough to guess the margin well, and still cheap.
_GUESSING_DEPTH = 16


class _StoppedError(Exception):
    pass


class _Line:
    """One move, and the bounds that are proven for the margin after it."""

    def __init__(self, searcher: Searcher, game: Game, move: str) -> None:
        assert game.turn is not None
        after = game.play(move)
        self.move = move
        self.again = after.turn is game.turn
        self.guess = lead(after.position, game.turn)
        self.low, self.high = limits(after, game.turn)
        if not after.is_over:
            self.probe = searcher.probe(after)


class Deepening:
    """Finds the best move of each group of moves. Of equal moves it prefers the earlier."""

    def __init__(self, searcher: Searcher, game: Game, groups: Sequence[Sequence[str]]) -> None:
        self._searcher = searcher
        self._groups = [
            sorted((_Line(searcher, game, move) for move in moves), key=lambda line: -line.guess)
            for moves in groups
        ]
        self._can_repeat = not game.rules.sows_store
        self._depth = 1
        self._stopped = False
        self._done = threading.Event()
        self._error: Exception | None = None

    def run(
        self,
        deadline: float = math.inf,
        depth: int = MAX_DEPTH,
        progress: Callable[[Progress], None] | None = None,
    ) -> list[Analysis]:
        """Search until the groups are proven, or to `depth` moves, or until `deadline`."""
        # With no cycles to get lost in, the quickest proof goes straight to the end of each line.
        leap = depth == MAX_DEPTH and deadline == math.inf and not self._can_repeat
        # Compiled code cannot read a clock or hear Ctrl-C, so this thread stays free to do both.
        thread = threading.Thread(target=self._work, args=(depth, leap), daemon=True)
        try:
            thread.start()
            while not self._done.is_set() and (left := deadline - perf_counter()) > 0:
                self._done.wait(min(left, _REPORT_EVERY))
                if progress:
                    progress(self._progress())
        finally:
            self._stopped = True
            self._searcher.stop()
            with suppress(RuntimeError):  # It never started.
                thread.join()
        if self._error:
            raise self._error
        return sorted(map(_verdict, self._groups), key=lambda found: -found.margin)

    def _progress(self) -> Progress:
        lines = [line for group in self._groups for line in group]
        low, high = max(line.low for line in lines), max(line.high for line in lines)
        return Progress(self._depth, low, high, self._searcher.nodes)

    def _work(self, depth: int, leap: bool) -> None:
        try:
            self._deepen(depth, leap)
        except _StoppedError:
            pass
        except Exception as error:
            self._error = error
        finally:
            self._done.set()

    def _deepen(self, last: int, leap: bool) -> None:
        step = 1
        while self._depth < last and (groups := [g for g in self._groups if not _proven(g)]):
            self._depth = min(self._depth + step, last)
            before = self._searcher.nodes
            for group in groups:
                self._settle(group)
            # Once depth comes cheaply, most lines reach the end: stride on towards a proof.
            step = step + 1 if self._searcher.nodes < 2 * before else max(1, step - 1)
            if leap and self._depth >= _GUESSING_DEPTH:
                step = last

    def _settle(self, lines: list[_Line]) -> None:
        """Close in on the best margin at this depth, and bring its move to the front."""
        # One below what is proven, so that some test succeeds and names the move.
        low, high = max(line.low for line in lines) - 1, max(line.high for line in lines)
        guess = lines[0].guess
        while low < high:
            target = min(max(guess, low + 1), high)
            bounds = []
            for line in lines:
                bounds.append(self._test(line, target))
                if bounds[-1] >= target:
                    low = guess = line.guess = bounds[-1]
                    lines.sort(key=lambda other: other is not line)
                    break
            else:
                high = guess = max(bounds)

    def _test(self, line: _Line, target: int) -> int:
        if line.low >= target or line.high < target:
            return line.low if line.low >= target else line.high
        value, proven = line.probe(self._depth - 1, target if line.again else 1 - target)
        if self._stopped:
            raise _StoppedError
        value = min(max(value if line.again else -value, line.low), line.high)
        if proven and value >= target:
            line.low = value
        elif proven:
            line.high = value
        return value


def _proven(lines: list[_Line]) -> bool:
    return max(line.low for line in lines) == max(line.high for line in lines)


def _verdict(lines: list[_Line]) -> Analysis:
    surest, first = max(lines, key=lambda line: line.low), lines[0]
    guess = min(first.guess, first.high)
    if _proven(lines) or surest.low >= guess:
        return Analysis(surest.move, surest.low, _proven(lines))
    return Analysis(first.move, guess, False)
