"""Finding the next move of a studied game that gave many seeds away."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from bot.computer.rules import coaching, guard
from bot.context import Caller, Context
from engine import Game, search
from engine.search import Analysis

SECONDS_A_POSITION = 0.025
# One press looks this many moves ahead, a few at a time, so that a near one is found quickly.
MOVES_A_PRESS, _MOVES_A_JOB = 120, 20
# A turning point costs at least one in this many of the game's seeds.
_ONE_IN = 16
# Each second look takes a whole search, so a press stops after this many.
_SECOND_LOOKS = 3


@dataclass(frozen=True, slots=True)
class Stop:
    """Where a look ahead ended: before a turning point, or else as far as it went."""

    number: int
    is_turning_point: bool


async def after(ctx: Context, who: Caller, game: Game, number: int) -> Stop:
    """Look for the first turning point after `number` moves.

    A position whose values the study board would not show is passed over, whatever its move cost.
    """
    async with ctx.db.read() as tx:
        closed = await guard.of_player(tx, who.id)
    locks = await closed.along(game)
    end = min(number + MOVES_A_PRESS, len(game.moves))
    ahead = [each for each in range(number + 1, end) if not locks[each]]
    if not ahead and (lock := next(filter(None, locks[number + 1 : end]), None)):
        raise lock.refusal()
    looks = 0
    for first in range(0, len(ahead), _MOVES_A_JOB):
        job = partial(_costly, game, ahead[first : first + _MOVES_A_JOB], SECONDS_A_POSITION)
        for stage in await ctx.workers.run(who.id, job):
            # A brief look is often wrong, so the study board's own search has to agree.
            if values := (await coaching.appraise(ctx, who, stage, may_help=False)).values:
                looks += 1
                is_costly = _is_costly(game, stage, values)
                if is_costly or looks == _SECOND_LOOKS:
                    return Stop(len(stage.moves), is_costly)
    # The move from the last position was not looked at, so the next press must begin before it.
    return Stop(end if end == len(game.moves) else end - 1, False)


def _costly(game: Game, numbers: list[int], seconds: float) -> list[Game]:
    """List those of these positions from which a costly move was played. It runs in a worker."""
    history = islice(game.history(), numbers[-1] + 1)
    # Last position first: what is proven about the ending helps with the moves before it.
    stages = [stage for stage in history if len(stage.moves) in numbers][::-1]
    rated = zip(stages, search.rate_positions(stages, seconds * len(stages)), strict=True)
    return [stage for stage, values in rated if _is_costly(game, stage, values)][::-1]


def _is_costly(game: Game, stage: Game, values: list[Analysis]) -> bool:
    margins = {value.best: value.margin for value in values}
    cost = max(margins.values()) - margins[game.moves[len(stage.moves)]]
    return cost * _ONE_IN >= sum(stage.position.places)
