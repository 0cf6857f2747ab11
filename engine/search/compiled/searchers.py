"""The compiled searches, behind the `Searcher` interface."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from engine import captures
from engine.game import Game
from engine.rules import Rules
from engine.search import evaluations
from engine.search.compiled import estimator, general, kalah, rows
from engine.search.compiled.jit import Words
from engine.search.compiled.moves import encode_game
from engine.search.compiled.parts import encode_rules
from engine.search.compiled.table import AGES, new_table
from engine.search.endgames import PITS, Endgames, covers
from engine.search.probes import MAX_DEPTH, TABLE_MB, Probe, Searcher, lead
from engine.variants import parse_rules

_FRESH_TABLE_MB = 1

# Tables outlive a search, so the next one starts warm. Searches that overlap take one each.
_idle_tables: list[Words] = []
_ages = itertools.cycle(range(AGES))


def knows(rules: Rules) -> bool:
    return encode_rules(rules) is not None


@contextmanager
def searcher(
    rules: Rules, endgames: Endgames | None, *, fresh: bool, table_mb: int = TABLE_MB
) -> Iterator[Searcher]:
    """Lend a searcher. A `fresh` one remembers nothing, so it always gives the same answers."""
    if fresh:
        yield _on(new_table(_FRESH_TABLE_MB), 0, rules, None)
        return
    try:
        table = _idle_tables.pop()
    except IndexError:
        table = new_table(table_mb)
    try:
        yield _on(table, next(_ages), rules, endgames)
    finally:
        _idle_tables.append(table)


def forget() -> None:
    """Make the next search start cold."""
    for table in _idle_tables:
        table.fill(0)
    estimator.forget()


def _on(table: Words, age: int, rules: Rules, endgames: Endgames | None) -> Searcher:
    return _Kalah(table, age, rules, endgames) if covers(rules) else _General(table, age, rules)


class _Kalah:
    def __init__(self, table: Words, age: int, rules: Rules, endgames: Endgames | None) -> None:
        self._table = table
        self._endgames = np.frombuffer(endgames.values if endgames else b"", np.int8)
        self._work = np.zeros(kalah.WORK_SIZE, np.int64)
        self._work[kalah.AGE] = age
        self._work[kalah.ALWAYS] = always = rules.capture is captures.opposite_always
        self._work[kalah.LIMIT] = endgames.seeds if endgames else 0
        # It only orders moves, so it also serves rules that were altered in code.
        nearest = parse_rules("kalah:capture=always" if always else "kalah")
        self._weights = estimator.load(evaluations.path_of(nearest))

    @property
    def nodes(self) -> int:
        return int(self._work[kalah.NODES])

    def stop(self) -> None:
        self._work[kalah.STOP] = 1

    def probe(self, game: Game) -> Probe:
        position, side = game.position, game.turn
        assert side is not None
        both = rows.to_row(position.pits[:PITS]), rows.to_row(position.pits[PITS:])
        fixed = self._table, self._endgames, self._work, self._weights
        ahead = lead(position, side)

        def ask(depth: int, target: int) -> tuple[int, bool]:
            answer = kalah.search(*fixed, both[side], both[side.other], depth, target - ahead)
            value, proven = divmod(answer, 2)
            return ahead + value, bool(proven)

        return ask


class _General:
    def __init__(self, table: Words, age: int, rules: Rules) -> None:
        code = encode_rules(rules)
        assert code is not None
        self._table, self._rules = table, code
        self._work = np.zeros(general.WORK_SIZE, np.int64)
        self._work[general.AGE] = age
        # One table serves every game, so the rules are part of each key.
        self._work[general.SALT] = hash(tuple(code.tolist()))

    @property
    def nodes(self) -> int:
        return int(self._work[general.NODES])

    def stop(self) -> None:
        self._work[general.STOP] = 1

    def probe(self, game: Game) -> Probe:
        fixed = self._table, self._rules, self._work, *encode_game(self._rules, game)

        def ask(depth: int, target: int) -> tuple[int, bool]:
            value, proven = divmod(general.search(*fixed, MAX_DEPTH, depth, target), 2)
            return value, bool(proven)

        return ask
