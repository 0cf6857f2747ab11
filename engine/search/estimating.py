"""Iterative deepening over a learned evaluation, for the moves that a proof has left open."""

from collections.abc import Callable

from engine.search.choice import Choice, Option, bounds, prefer
from engine.search.clock import run_until
from engine.search.probes import Estimator
from engine.search.results import Progress

_LAST_DEPTH = 100


class Estimating:
    def __init__(self, estimator: Estimator, choice: Choice) -> None:
        self._estimator, self._choice = estimator, choice
        self._depth = 1
        self._stopped = False

    def run(self, deadline: float, progress: Callable[[Progress], None] | None = None) -> None:
        """It changes the guesses of the choice, and never its bounds."""

        def report() -> None:
            if progress:
                proven = bounds(self._choice.options)
                progress(Progress(self._depth, *proven, self._estimator.nodes))

        run_until(deadline, self._deepen, self._stop, report)

    def _stop(self) -> None:
        self._stopped = True
        self._estimator.stop()

    def _deepen(self) -> None:
        groups = self._choice.unproven()
        while self._depth <= _LAST_DEPTH and not self._stopped:
            for group in groups:
                self._settle(group)
            self._depth += 1

    def _settle(self, group: list[Option]) -> None:
        assured, _ = bounds(group)
        hopeful = {option.move: option for option in group if option.high > assured}
        if not self._stopped and (found := self._estimator.best_of([*hopeful], self._depth)):
            move, margin = found
            prefer(group, hopeful[move], margin)
