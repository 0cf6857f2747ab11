"""The search for a proof: iterative deepening with MTD(f), which guesses by the stores alone."""

import math
from collections.abc import Callable
from contextlib import suppress

from engine.search.choice import Choice, Option, bounds, prefer
from engine.search.clock import run_until
from engine.search.probes import MAX_DEPTH, Probe, Searcher
from engine.search.results import Analysis, Progress

# Deep enough to guess the margin well, and still cheap.
_GUESSING_DEPTH = 16


class _StoppedError(Exception):
    pass


class Deepening:
    """Finds the best move of each group of moves. Of equal moves it prefers the earlier."""

    def __init__(self, searcher: Searcher, choice: Choice) -> None:
        self._searcher, self._choice = searcher, choice
        self._probes: dict[Option, Probe] = {}
        self._depth = 1
        self._stopped = False

    def run(
        self,
        deadline: float = math.inf,
        depth: int = MAX_DEPTH,
        progress: Callable[[Progress], None] | None = None,
    ) -> list[Analysis]:
        """Search until the groups are proven, or to `depth` moves, or until `deadline`."""
        # With no cycles to get lost in, the quickest proof goes straight to the end of each line.
        leap = depth == MAX_DEPTH and deadline == math.inf and self._choice.game.rules.sows_store

        def work() -> None:
            with suppress(_StoppedError):
                self._deepen(depth, leap)

        def report() -> None:
            if progress:
                progress(Progress(self._depth, *bounds(self._choice.options), self._searcher.nodes))

        run_until(deadline, work, self._stop, report)
        return self._choice.verdicts()

    def _stop(self) -> None:
        self._stopped = True
        self._searcher.stop()

    def _deepen(self, last: int, leap: bool) -> None:
        step = 1
        while self._depth < last and (groups := self._choice.unproven()):
            self._depth = min(self._depth + step, last)
            before = self._searcher.nodes
            for group in groups:
                self._settle(group)
            # Once depth comes cheaply, most lines reach the end: stride on towards a proof.
            step = step + 1 if self._searcher.nodes < 2 * before else max(1, step - 1)
            if leap and self._depth >= _GUESSING_DEPTH:
                step = last

    def _settle(self, group: list[Option]) -> None:
        """Close in on the best margin at this depth, and bring its move to the front."""
        low, high = bounds(group)
        # One below what is proven, so that some test succeeds and names the move.
        low -= 1
        guess = round(group[0].guess)
        while low < high:
            target = min(max(guess, low + 1), high)
            values = []
            for option in group:
                values.append(self._test(option, target))
                if values[-1] >= target:
                    low = guess = values[-1]
                    prefer(group, option, guess)
                    break
            else:
                high = guess = max(values)

    def _test(self, option: Option, target: int) -> int:
        if option.low >= target or option.high < target:
            return option.low if option.low >= target else option.high
        if option not in self._probes:
            self._probes[option] = self._searcher.probe(option.after)
        goal = target if option.again else 1 - target
        value, proven = self._probes[option](self._depth - 1, goal)
        if self._stopped:
            raise _StoppedError
        value = min(max(value if option.again else -value, option.low), option.high)
        if proven and value >= target:
            option.low = value
        elif proven:
            option.high = value
        return value
