"""The best that the computer can do in its time: the book, then a proof, then an estimate."""

import math
from collections.abc import Callable
from time import perf_counter

from engine import endings
from engine.search import book
from engine.search.choice import Choice
from engine.search.deepening import Deepening
from engine.search.estimating import Estimating
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.search.results import Analysis, Progress

# Where there is a learned evaluation, the search for a proof gets this much of the time.
_PROOF_SHARE = 0.6
# A game that ends on a majority is seldom proven, and the estimate sees its wins as well.
_PROOF_SHARE_TO_WIN = 0.04


def think(
    loader: Loader,
    choice: Choice,
    deadline: float,
    *,
    to_win: bool = False,
    progress: Callable[[Progress], None] | None = None,
) -> list[Analysis]:
    """With `to_win`, a sure win counts above a larger lead. No deadline means no book."""
    game = choice.game
    if deadline < math.inf:
        book.apply(choice)
    if not choice.unproven():
        return choice.verdicts()
    with loader.searcher(game.rules, deadline) as searcher:
        estimator, until = None, deadline
        if isinstance(searcher, PlainSearcher):
            # It holds the GIL, so the thread that is to stop it wakes late.
            until -= min((deadline - perf_counter()) / 3, 0.1)
        elif deadline < math.inf and (estimator := loader.estimator(game, to_win=to_win)):
            hasty = to_win and game.rules.ending is endings.majority_or_stuck
            share = _PROOF_SHARE_TO_WIN if hasty else _PROOF_SHARE
            until -= (1 - share) * (deadline - perf_counter())
        Deepening(searcher, choice).run(until, progress=progress)
    if estimator and choice.unproven():
        Estimating(estimator, choice).run(deadline, progress)
    return choice.verdicts()
