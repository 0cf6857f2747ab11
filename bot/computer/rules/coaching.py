"""The searches behind hints, reviews and the study board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.computer.rules import guard
from bot.computer.rules.guard import Guard
from bot.context import Caller, Context, Refusal
from engine import Game, search
from engine.search import Analysis
from storage import games

_T = TypeVar("_T")

HINT_SECONDS = 1.0
ANALYSIS_SECONDS = 1.5
REVIEW_SECONDS = 3.0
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
    (values, line), is_rough = await ask(ctx, who, partial(look, state, ANALYSIS_SECONDS, True))
    if helped:
        async with ctx.db.write() as tx:
            for game in helped:
                games.save(tx, game, replace(game, helped=True))
    return Appraisal(values, line.cut(closed, state), is_rough)


async def ask(ctx: Context, who: Caller, job: Callable[[], _T]) -> tuple[_T, bool]:
    """Run a search on a worker. Return its answer, and whether it is rougher than usual."""
    return await ctx.workers.run(who.id, partial(_noting_fallbacks, job))


def _noting_fallbacks(job: Callable[[], _T]) -> tuple[_T, bool]:
    before = search.fallbacks()
    return job(), search.fallbacks() > before


def continuation(state: Game, pit: str, seconds: float, is_proven: bool) -> Continuation:
    """Find the line that begins with `pit`. Beside a proven value, keep only proven moves."""
    line = search.find_line(state, pit, seconds)
    return Continuation(line.moves[: line.proven] if is_proven else line.moves, is_proven)


def look(state: Game, seconds: float, every_move: bool) -> tuple[list[Analysis], Continuation]:
    """Find the moves' values, best first, and the best line. It runs in a worker."""
    most = seconds * (1 - _FOR_THE_LINE)
    values = search.rate_moves(state, most) if every_move else [search.analyse(state, most)]
    is_proven = all(value.exact for value in values)
    return values, continuation(state, values[0].best, seconds - most, is_proven)
