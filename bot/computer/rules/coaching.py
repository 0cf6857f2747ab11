"""The searches behind hints, reviews and the study board."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.computer.rules import guard
from bot.computer.rules.guard import Guard
from bot.context import Caller, Context, Refusal
from engine import Game, advice, search
from engine.advice import Reason
from engine.search import Analysis
from storage import games

_T = TypeVar("_T")

HINT_SECONDS = 1.0
ANALYSIS_SECONDS = 1.5
REVIEW_SECONDS = 3.0
COMPARISON_SECONDS = 0.4
# Long enough to load the compiled search from its cache, but not to build it.
WAIT_SECONDS = 4.0
# The part of a search's time that goes to finding its line.
_FOR_THE_LINE = 0.2


class Continuation(NamedTuple):
    """How play would go on."""

    moves: str = ""
    is_proven: bool = False

    def cut(self, closed: Guard, state: Game) -> "Continuation":
        return self._replace(moves=closed.cut(state, self.moves))


@dataclass(frozen=True, slots=True)
class Appraisal:
    """Each move's value, best first, and the best line: unless they are `withheld`."""

    values: list[Analysis] = field(default_factory=list)
    line: Continuation = field(default_factory=Continuation)
    is_rough: bool = False
    withheld: Refusal | None = None
    # Their games against the computer that stand here, and would no longer count.
    would_help: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Comparison:
    """The lines that follow a worse move and a better one, and what separates them."""

    worse: str
    better: str
    reason: Reason | None


async def appraise(ctx: Context, who: Caller, state: Game, *, may_help: bool) -> Appraisal:
    """Rate each move on a study board. Only with `may_help` can that spoil a computer game."""
    if state.is_over:
        return Appraisal()
    async with ctx.db.read() as tx:
        closed = await guard.of_player(tx, who.id)
        rated_here = await guard.for_anyone(tx, state)
        helped = await guard.helped_by(tx, who.id, state)
    if refusal := await closed.refusal(state) or rated_here:
        return Appraisal(withheld=refusal)
    if helped and not may_help:
        return Appraisal(would_help=[game.id for game in helped])
    (values, line), is_rough = await ask(ctx, who, partial(look, state, ANALYSIS_SECONDS))
    if helped:
        async with ctx.db.write() as tx:
            for game in helped:
                games.save(tx, game, replace(game, helped=True))
    return Appraisal(values, line.cut(closed, state), is_rough)


async def wait_for_search(ctx: Context, user_id: int, state: Game) -> None:
    """Wait a moment for the compiled search, and refuse if it is still being built."""
    if await ctx.workers.run(user_id, partial(search.is_building, state, WAIT_SECONDS)):
        raise Refusal("The computer is still warming up. Try again in a minute or two.")


async def compare(
    ctx: Context, who: Caller, closed: Guard, state: Game, better: Analysis, *worse: Analysis
) -> Comparison:
    """Compare a move with the first of the `worse` ones that gives a reason, or else the last."""
    job = partial(lines, state, [each.best for each in (better, *worse)], COMPARISON_SECONDS)
    good, *others = (closed.cut(state, line) for line in await ctx.workers.run(who.id, job))
    for value, bad in zip(worse, others, strict=True):
        cost = better.margin - value.margin
        if reason := await asyncio.to_thread(advice.reason, state, bad, good, cost):
            break
    return Comparison(bad, good, reason)


def lines(state: Game, pits: Sequence[str], seconds: float) -> list[str]:
    """Find how play goes on after each of these moves. It runs in a worker."""
    return [search.best_line(state, pit, seconds / len(pits), advice.LINE_LENGTH) for pit in pits]


async def ask(ctx: Context, who: Caller, job: Callable[[], _T]) -> tuple[_T, bool]:
    """Run a search on a worker. Return its answer, and whether it is rougher than usual."""
    return await ctx.workers.run(who.id, partial(_noting_fallbacks, job))


def _noting_fallbacks(job: Callable[[], _T]) -> tuple[_T, bool]:
    before = search.fallbacks()
    return job(), search.fallbacks() > before


def look(state: Game, seconds: float) -> tuple[list[Analysis], Continuation]:
    """Find the moves' values, best first, and the best line. It runs in a worker."""
    most = seconds * (1 - _FOR_THE_LINE)
    values = search.rate_moves(state, most)
    is_proven = all(value.exact for value in values)
    line = search.find_line(state, values[0].best, seconds - most)
    # Beside a proven value, only proven moves are shown.
    return values, Continuation(line.moves[: line.proven] if is_proven else line.moves, is_proven)
