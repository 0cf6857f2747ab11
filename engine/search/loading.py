"""Gets the compiled search and its tables ready, and hands out the best searcher there is."""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Generic, TypeVar

from engine import captures
from engine.game import Game
from engine.rules import Rules
from engine.search import builder, cache, endgames, evaluations
from engine.search.endgames import Endgames
from engine.search.plain import PlainSearcher
from engine.search.probes import TABLE_MB, Estimator, Searcher

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

# Loading from the cache takes less than this, and far longer while a plain search wants the GIL.
_WORTH_WAITING = 1.5


class _Job(Generic[_T]):
    """Work done once, in a thread that does not hold up the process's exit."""

    def __init__(self, work: Callable[[], _T | None], consequence: str) -> None:
        self._result: _T | None = None
        self._done = threading.Event()
        self._started = perf_counter()
        threading.Thread(target=self._run, args=(work, consequence), daemon=True).start()

    def _run(self, work: Callable[[], _T | None], consequence: str) -> None:
        try:
            self._result = work()
        except Exception as error:
            _log.warning("%s (%s: %s)", consequence, type(error).__name__, error)
        finally:
            self._done.set()

    def is_running(self, until: float) -> bool:
        return not self._done.wait(until - perf_counter())

    @property
    def has_failed(self) -> bool:
        return self._done.is_set() and self._result is None

    def result(self, until: float) -> _T | None:
        """Return the work's result, or None if it has failed or is not done in time."""
        if until == math.inf:
            self._done.wait()
        else:
            self._done.wait(min(until, self._started + _WORTH_WAITING) - perf_counter())
        return self._result


class Loader:
    """Loads the search for one process.

    `table_mb` is a power of two from 2 up, or 0 to do without the compiled search. Unless it
    `may_build`, it uses only what the cache already holds.
    """

    def __init__(
        self,
        folder: Path | None,
        endgame_mb: int,
        wait: bool,
        *,
        table_mb: int = TABLE_MB,
        may_build: bool = True,
    ) -> None:
        self._table_mb, self._may_build = table_mb, may_build
        self._folder = folder
        self._seeds = endgames.seeds_within(endgame_mb)
        self._wait = wait
        self._starting = threading.Lock()
        self._code: _Job[Path] | None = None
        self._tables: dict[bool, _Job[Endgames]] = {}
        self.fallbacks = 0
        self._logged: set[tuple[str, str]] = set()

    def deadline(self, rules: Rules, seconds: float) -> float:
        """Return the time at which `seconds` are up, counted from the end of any waiting."""
        # Loading begins even without waiting, so that it goes on while the book answers.
        self._endgames(rules, math.inf if self._wait else 0)
        return perf_counter() + seconds

    def is_building(self, rules: Rules, until: float) -> bool:
        """Wait for the compiled search and the game's table, and say if one is still being made."""
        if not self._compiled(0) and self._code and self._code.is_running(until):
            return True
        self._endgames(rules, 0)
        table = self._tables.get(rules.capture is captures.opposite_always)
        return bool(table and endgames.covers(rules) and table.is_running(until))

    def searcher(
        self, rules: Rules, deadline: float, *, fresh: bool = False
    ) -> AbstractContextManager[Searcher]:
        until = math.inf if self._wait else (perf_counter() + deadline) / 2
        if self._compiled(until):
            from engine.search.compiled import searchers

            if searchers.knows(rules):
                table = None if fresh else self._endgames(rules, until)
                has_one = self._seeds and endgames.covers(rules) and not fresh
                self.fallbacks += bool(has_one and table is None)
                return searchers.searcher(rules, table, fresh=fresh, table_mb=self._table_mb)
            self._log_fallback(rules, "a rule has no compiled twin")
        elif self._code and not self._code.has_failed:
            self._log_fallback(rules, "the compiled search is not ready yet")
        self.fallbacks += 1
        return nullcontext(PlainSearcher())

    def estimator(self, game: Game, *, to_win: bool) -> Estimator | None:
        """Load the game's learned evaluation, if it has one. It needs the compiled search."""
        if not evaluations.exists(game.rules):
            return None
        from engine.search.compiled import estimator

        weights = estimator.load(evaluations.path_of(game.rules))
        table_mb = min(estimator.TABLE_MB, self._table_mb // 2)
        return estimator.Estimator(weights, game, to_win=to_win, table_mb=table_mb)

    def _log_fallback(self, rules: Rules, cause: str) -> None:
        """Log a fallback once for each game and cause, since a review is hundreds of searches."""
        if (str(rules), cause) not in self._logged:
            self._logged.add((str(rules), cause))
            _log.warning("A search of %s falls back to plain Python, because %s", rules, cause)

    def _compiled(self, until: float) -> Path | None:
        with self._starting:
            self._code = self._code or _Job(
                self._load_code,
                "Every search falls back to plain Python, because numba cannot be used",
            )
        return self._code.result(until)

    def _endgames(self, rules: Rules, until: float) -> Endgames | None:
        code = self._compiled(until)
        if not (code and self._seeds and endgames.covers(rules)):
            return None
        always = rules.capture is captures.opposite_always
        with self._starting:
            if always not in self._tables:
                self._tables[always] = _Job(
                    partial(self._load_endgames, code, always),
                    "Kalah is searched without an endgame table",
                )
        return self._tables[always].result(until)

    def _load_code(self) -> Path:
        root = self._folder or cache.default_folder()
        if not self._table_mb or not (self._may_build or cache.sealed_folder(root)):
            raise MemoryError("there is too little memory to compile or load the search")
        import numba  # noqa: F401  (without it, there is no use in starting a builder)

        own = cache.code_folder(root)
        if self._may_build and not cache.is_sealed(own):
            try:
                builder.build_code(own)
            except OSError as error:
                _log.warning("The compiled search cannot be kept in the cache (%s)", error)
        folder = cache.sealed_folder(root)
        cache.import_code(folder)
        return folder or own

    def _load_endgames(self, code: Path, always: bool) -> Endgames | None:
        path = endgames.path_of(code.parent, self._seeds, always)
        if table := endgames.load(path, self._seeds):
            return table
        if not self._may_build:
            raise MemoryError("there is too little memory to build it")
        builder.build_endgames(code, self._seeds, always)
        return endgames.load(path, self._seeds)
