"""Reviews of finished games, and second tries at their mistakes."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from bot.computer.rules import coaching, guard
from bot.computer.rules.coaching import Continuation, ask, continuation, look
from bot.context import Caller, Context, Refusal
from bot.games.rules.details import GameDetails
from engine import Game, search
from engine.search import Analysis
from storage.games import COMPUTER

# A review is cut into this many jobs, so that other players' turns fit in between.
REVIEW_JOBS = 3
MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 2
# The part of a review's time that goes to the lines that explain its better moves.
_FOR_THE_LINES = 0.1
# How many of a review's positions a worker holds at a time.
_POSITIONS_AT_ONCE = 250


@dataclass(frozen=True, slots=True)
class Mistake:
    """`before` is the game as it stood when `played` was chosen over `better` and its `line`."""

    before: Game
    played: Analysis
    better: Analysis
    # Every move there has a proven value, so none can be better still.
    is_proven: bool = False
    line: Continuation = field(default_factory=Continuation)

    @property
    def cost(self) -> int:
        return self.better.margin - self.played.margin

    @property
    def number(self) -> int:
        return len(self.before.moves) + 1


@dataclass(frozen=True, slots=True)
class Review:
    """`leads` is South's final lead under best play, from the start and after each move.

    It is None for a position that the guard has closed.
    """

    leads: list[int | None]
    proven: list[bool]
    # The costliest first.
    mistakes: list[Mistake]
    is_rough: bool = False


@dataclass(frozen=True, slots=True)
class SecondTry:
    """Another move in the place of a mistake. `line` is the best line, if it begins with it."""

    pit: str
    cost: int
    exact: bool
    line: Continuation
    is_rough: bool


async def review(ctx: Context, who: Caller, details: GameDetails) -> Review:
    state, is_rough = details.state, False
    if not details.game.result:
        raise Refusal("That game is still being played. Try again when it has ended.")
    if not state.moves:
        raise Refusal("No move was played in that game.")
    async with ctx.db.read() as tx:
        closed = await guard.of_player(tx, who.id, details.game.finished_at)
    locks = (await closed.along(state))[: len(state.moves) + (not state.is_over)]
    # Last position first: what is proven about the ending helps with the moves before it.
    searched = [number for number, lock in enumerate(locks) if not lock][::-1]
    if not searched:
        raise next(filter(None, locks)).refusal()

    share = -(-len(searched) // REVIEW_JOBS)
    seconds = coaching.REVIEW_SECONDS * (1 - _FOR_THE_LINES) / len(searched)
    rated: dict[int, list[Analysis]] = {}
    for start in range(0, len(searched), share):
        some = set(searched[start : start + share])
        values, was_rough = await ask(ctx, who, partial(_rate, state, some, seconds))
        is_rough |= was_rough
        rated |= values
    summary = await asyncio.to_thread(_summary, details, rated)
    job = partial(_better_lines, summary.mistakes, coaching.REVIEW_SECONDS * _FOR_THE_LINES)
    lines = await ctx.workers.run(who.id, job)
    told = zip(summary.mistakes, lines, strict=True)
    return replace(
        summary,
        mistakes=[replace(m, line=line.cut(closed, m.before)) for m, line in told],
        is_rough=is_rough,
    )


async def before_move(details: GameDetails, number: int) -> Game:
    """Return a finished game as it stood after `number` of its moves."""
    return await asyncio.to_thread(details.state.rewind, number)


async def second_try(
    ctx: Context, who: Caller, details: GameDetails, state: Game, pit: str, better: str
) -> SecondTry:
    """Compare another move with the review's `better` one, so that the two never disagree."""
    closed = await guard.check(ctx, who, state, details.game.finished_at)
    (values, line), is_rough = await ask(
        ctx, who, partial(look, state, coaching.ANALYSIS_SECONDS, True)
    )
    by_pit = {value.best: value for value in values}
    tried, best = by_pit[pit], by_pit[better]
    line = line.cut(closed, state) if line.moves.startswith(pit) else Continuation(pit)
    return SecondTry(
        pit,
        max(best.margin - tried.margin, 0),
        all(value.exact for value in values),
        line,
        is_rough,
    )


def _rate(game: Game, numbers: set[int], seconds: float) -> dict[int, list[Analysis]]:
    """Rate the positions after these numbers of moves, for `seconds` each. It runs in a worker."""
    history = islice(game.history(), max(numbers) + 1)
    stages = (stage for stage in history if len(stage.moves) in numbers)
    rated: dict[int, list[Analysis]] = {}
    while batch := list(islice(stages, _POSITIONS_AT_ONCE))[::-1]:
        values = search.rate_positions(batch, seconds * len(batch))
        rated |= zip((len(stage.moves) for stage in batch), values, strict=True)
    return rated


def _better_lines(mistakes: list[Mistake], seconds: float) -> list[Continuation]:
    return [
        continuation(m.before, m.better.best, seconds / len(mistakes), m.is_proven)
        for m in mistakes
    ]


def _summary(details: GameDetails, rated: dict[int, list[Analysis]]) -> Review:
    """Work back from the last position to find the leads and the costliest moves."""
    game, choices = details.state, []
    south, north = game.position.stores
    leads: list[int | None] = [south - north] if game.is_over else []
    proven = [True] * len(leads)
    for number in reversed(range(len(game.moves) + (not game.is_over))):
        if number not in rated:
            leads.append(None)
            proven.append(False)
            continue
        sign = 1 if rated[number][0].best.isupper() else -1
        by_pit = {value.best: value for value in rated[number]}
        if letter := game.moves[number : number + 1]:
            if (after := leads[-1]) is not None:
                # The move played and the position after it get one value, so that the chart and
                # the costs agree: a proof if there is one, or else the later, deeper search's.
                if by_pit[letter].exact:
                    after = leads[-1] = sign * by_pit[letter].margin
                    proven[-1] = True
                by_pit[letter] = Analysis(letter, sign * after, proven[-1])
            better = max(by_pit.values(), key=lambda value: value.margin)
            cost = better.margin - by_pit[letter].margin
            if cost >= SMALLEST_MISTAKE and letter not in details.game.letters_of(COMPUTER):
                is_proven = all(value.exact for value in by_pit.values())
                choices.append((-cost, number, by_pit[letter], better, is_proven))
        leads.append(sign * max(value.margin for value in by_pit.values()))
        proven.append(all(value.exact for value in by_pit.values()))
    mistakes = [
        Mistake(game.rewind(number), played, better, is_proven)
        for _cost, number, played, better, is_proven in sorted(choices)[:MISTAKES_SHOWN]
    ]
    return Review(leads[::-1], proven[::-1], mistakes)
