"""The search over a learned evaluation, for Python to call."""

import itertools
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from engine import endings
from engine.game import Game
from engine.rules import Rules
from engine.search.compiled import estimate, guesses, packed
from engine.search.compiled.estimate import INFINITY, TRAIL, WON
from engine.search.compiled.jit import Words
from engine.search.compiled.network import SEED, Weights, aligned
from engine.search.compiled.words import NINTH, board_of
from engine.search.probes import lead

TABLE_MB = 16
# On a board of nine pits the captures are larger, and so are the evaluation's errors.
_WIDE_UNIT = 2 * SEED

_table = np.zeros(TABLE_MB << 17, np.int64)
_ages = itertools.cycle(range(guesses.AGES))


@cache
def load(path: Path) -> Weights:
    return aligned(np.load(path))


def forget() -> None:
    _table.fill(0)


def new_work(rules: Rules, past: int) -> Words:
    """With room for `past` earlier positions."""
    work = np.zeros(TRAIL + 1 + past, np.int64)
    work[: packed.SIZE] = packed.encode(rules)
    work[estimate.UNIT] = _WIDE_UNIT if rules.pits > NINTH else SEED
    return work


class Estimator:
    """One search of one position. With `to_win`, a game that is won counts above any lead."""

    def __init__(
        self, weights: Weights, game: Game, *, to_win: bool, table_mb: int = TABLE_MB
    ) -> None:
        assert game.turn is not None
        past = [] if game.rules.sows_store else game.seen
        self._work = new_work(game.rules, 2 * len(past))
        self._work[estimate.AGE] = next(_ages)
        # One table serves every game, so the rules are part of each key.
        self._work[estimate.SALT] = hash((*self._work[: packed.SIZE].tolist(), to_win))
        self._work[estimate.MAJORITY] = game.rules.ending is endings.majority_or_stuck
        self._work[estimate.BONUS] = WON * to_win
        # Their order is lost, but the search needs only to find each side's in every other word.
        for back, side in enumerate((game.turn.other, game.turn), 1):
            keys = [estimate.key_of(board_of(seen)) for seen in past if seen.turn is side]
            self._work[TRAIL + back :: 2][: len(keys)] = keys
        ahead = lead(game.position, game.turn)
        # The part of the table that is never touched takes no memory.
        table = _table[: table_mb << 17]
        self._fixed = self._work, table, weights, board_of(game.position), ahead, 2 * len(past)
        self._values: dict[frozenset[str], int] = {}

    @property
    def nodes(self) -> int:
        return int(self._work[estimate.NODES])

    def stop(self) -> None:
        self._work[estimate.STOP] = 1

    def best_of(self, moves: Sequence[str], depth: int) -> tuple[str, float] | None:
        """The best move and its margin. The first of `moves` is the one to beat.

        Once stopped, it gives the best of those it has been through, if there are any.
        """
        work, pits = self._work, [ord(move.upper()) - ord("A") for move in moves]
        work[estimate.ALLOWED] = sum(1 << pit for pit in pits)
        work[estimate.BEST], work[estimate.VALUE] = pits[0], -INFINITY
        # A search first expects its value within the window of the last one.
        alpha, beta, window = -INFINITY, INFINITY, int(work[estimate.UNIT]) // 2
        if (last := self._values.get(frozenset(moves))) is not None:
            alpha, beta = last - window, last + window
        while True:
            value = estimate.search(*self._fixed, depth, alpha, beta)
            if work[estimate.STOP] or alpha < value < beta:
                break
            window *= 3
            alpha, beta = (value - window, beta) if value <= alpha else (alpha, value + window)
            alpha, beta = max(alpha, -INFINITY), min(beta, INFINITY)
        if (value := int(work[estimate.VALUE])) == -INFINITY:
            return None
        self._values[frozenset(moves)] = value
        if abs(value) > WON:
            value -= WON if value > 0 else -WON
        return moves[pits.index(work[estimate.BEST])], value / SEED
