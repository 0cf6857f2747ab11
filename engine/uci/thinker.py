"""Finds one move within a driver's limits, and can be interrupted."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter

from engine.game import Game
from engine.rules import Rules
from engine.search import LEVELS, Progress, levels
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.search.thinking import think

LAST_PLAIN_LEVEL = 3
_LAST_PLAIN_DEPTH = 3
# Match runners send a huge depth to mean none, and must get the full strength for it.
_LAST_DEPTH = 20
# The longest that an interruption goes unheard while the compiled search is awaited.
_MOST_WAITING = 1.0


@dataclass(frozen=True, slots=True)
class Found:
    """A level below the last gives no `margin`, since it does not try for the best move."""

    move: str
    margin: int | None = None
    progress: Progress | None = None


class _InterruptedError(Exception):
    pass


class Thinker:
    """Never waits long for the compiler: the plain search stands in until it is done."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._loading: dict[Rules, threading.Thread] = {}

    def get_ready(self, rules: Rules, level: int, seconds: float) -> bool:
        """Begin to load what a level needs, and wait at most `seconds` for it."""
        if level <= LAST_PLAIN_LEVEL:
            return True
        if rules not in self._loading:
            thread = threading.Thread(target=self._loader.deadline, args=(rules, 0), daemon=True)
            thread.start()
            self._loading[rules] = thread
        self._loading[rules].join(seconds)
        return not self._loading[rules].is_alive()

    def find(
        self,
        game: Game,
        level: int,
        depth: int | None,
        deadline: float,
        interrupted: threading.Event,
        report: Callable[[Progress], None],
    ) -> Found:
        limit = math.inf if depth is None else depth
        waiting = min((deadline - perf_counter()) / 2, _MOST_WAITING)
        shallow = level == LEVELS[-1] and limit <= _LAST_PLAIN_DEPTH
        plain = shallow or not self.get_ready(game.rules, level, waiting)
        if level < LEVELS[-1]:
            level = LAST_PLAIN_LEVEL if plain else level
            return Found(next(levels.turn(self._loader, game, level, None)))

        choice, latest = Choice(game, [game.legal_moves()]), None

        def progress(now: Progress) -> None:
            nonlocal latest
            latest = now
            if interrupted.is_set():
                raise _InterruptedError
            report(now)

        with suppress(_InterruptedError):
            if plain:
                # It holds the GIL, so the thread that is to stop it wakes late.
                deadline -= min((deadline - perf_counter()) / 3, 0.1)
                last = int(min(limit, _LAST_DEPTH))
                Deepening(PlainSearcher(), choice).run(deadline, last, progress)
            elif limit <= _LAST_DEPTH:
                # A search that remembered deeper ones would play above the depth that was asked.
                with self._loader.searcher(game.rules, deadline, fresh=True) as searcher:
                    Deepening(searcher, choice).run(deadline, int(limit), progress)
            else:
                think(self._loader, choice, deadline, to_win=True, progress=progress)
        best = choice.verdicts()[0]
        return Found(best.best, best.margin, latest)
