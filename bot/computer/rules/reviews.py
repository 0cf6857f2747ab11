"""Reviews of finished games, and second tries at their mistakes."""

import asyncio
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from bot.computer.rules import coaching, guard
from bot.computer.rules.coaching import Comparison, ask
from bot.context import Caller, Context, Refusal
from bot.games.rules.details import GameDetails
from engine import Game, search
from engine.search import Analysis
from storage.games import COMPUTER

# A review is cut into this many jobs, so that other players' turns fit in between.
REVIEW_JOBS = 3
MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 2
# How many of a review's positions a worker holds at a time.
_POSITIONS_AT_ONCE = 250


@dataclass(frozen=True, slots=True)
class Mistake:
    """A costly move. `before` is the game as it stood when `played` was chosen over `better`."""

    before: Game
    played: Analysis
    better: Analysis
    # Every move there has a proven value, so none can be better still.
    is_proven: bool = False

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
    """Another move in the place of a mistake.

    One that still costs seeds is compared with the better move, and a good one with the mistake.
    """

    pit: str
    cost: int
    exact: bool
    comparison: Comparison | None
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

    await coaching.wait_for_search(ctx, who.id, state)
    share = -(-len(searched) // REVIEW_JOBS)
    seconds = coaching.REVIEW_SECONDS / len(searched)
    rated: dict[int, list[Analysis]] = {}
    for start in range(0, len(searched), share):
        some = set(searched[start : start + share])
        values, was_rough = await ask(ctx, who, partial(rate, state, some, seconds))
        is_rough |= was_rough
        rated |= values
    summary = await asyncio.to_thread(summarise, state, rated, details.game.letters_of(COMPUTER))
    return replace(summary, is_rough=is_rough)


async def explain(ctx: Context, who: Caller, details: GameDetails, mistake: Mistake) -> Comparison:
    """Play out a mistake and the better move, to find what separates them."""
    closed = await guard.check(ctx, who, mistake.before, details.game.finished_at)
    await coaching.wait_for_search(ctx, who.id, mistake.before)
    return await coaching.compare(ctx, who, closed, mistake.before, mistake.better, mistake.played)


def packed(mistakes: Sequence[Mistake]) -> str:
    """Write mistakes briefly enough for a button to carry, since a second search might differ."""
    return ",".join(
        f"{len(m.before.moves)}.{m.better.best}.{m.better.margin}.{m.played.margin}.{m.is_proven:d}"
        for m in mistakes
    )


async def unpacked(details: GameDetails, written: str) -> list[Mistake]:
    """Read back what `packed` wrote."""
    mistakes = []
    for each in written.split(","):
        number, pit, better_margin, played_margin, proven = each.split(".")
        is_proven = proven == "1"
        played = Analysis(details.state.moves[int(number)], int(played_margin), is_proven)
        better = Analysis(pit, int(better_margin), is_proven)
        mistakes.append(Mistake(await before_move(details, int(number)), played, better, is_proven))
    return mistakes


async def before_move(details: GameDetails, number: int) -> Game:
    """Return a finished game as it stood after `number` of its moves."""
    return await asyncio.to_thread(details.state.rewind, number)


async def second_try(
    ctx: Context, who: Caller, details: GameDetails, state: Game, pit: str, better: str
) -> SecondTry:
    """Compare another move with the review's `better` one, so that the two never disagree."""
    closed = await guard.check(ctx, who, state, details.game.finished_at)
    await coaching.wait_for_search(ctx, who.id, state)
    job = partial(search.rate_moves, state, coaching.ANALYSIS_SECONDS)
    values, is_rough = await ask(ctx, who, job)
    by_pit = {value.best: value for value in values}
    tried, played = by_pit[pit], by_pit[details.state.moves[len(state.moves)]]
    cost = max(by_pit[better].margin - tried.margin, 0)
    good, bad = (by_pit[better], tried) if cost else (tried, played)
    comparison = None
    if good.margin > bad.margin:
        comparison = await coaching.compare(ctx, who, closed, state, good, bad)
    return SecondTry(pit, cost, all(value.exact for value in values), comparison, is_rough)


def rate(game: Game, numbers: set[int], seconds: float) -> dict[int, list[Analysis]]:
    """Rate the positions after these numbers of moves, for `seconds` each. It runs in a worker."""
    history = islice(game.history(), max(numbers) + 1)
    stages = (stage for stage in history if len(stage.moves) in numbers)
    rated: dict[int, list[Analysis]] = {}
    while batch := list(islice(stages, _POSITIONS_AT_ONCE))[::-1]:
        values = search.rate_positions(batch, seconds * len(batch))
        rated |= zip((len(stage.moves) for stage in batch), values, strict=True)
    return rated


def summarise(game: Game, rated: dict[int, list[Analysis]], excused: Container[str]) -> Review:
    """Work back from the last position to find the leads and the costliest moves.

    A move whose letter is `excused` is never listed as a mistake.
    """
    choices = []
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
            if cost >= SMALLEST_MISTAKE and letter not in excused:
                is_proven = all(value.exact for value in by_pit.values())
                choices.append((-cost, number, by_pit[letter], better, is_proven))
        leads.append(sign * max(value.margin for value in by_pit.values()))
        proven.append(all(value.exact for value in by_pit.values()))
    mistakes = [
        Mistake(game.rewind(number), played, better, is_proven)
        for _cost, number, played, better, is_proven in sorted(choices)[:MISTAKES_SHOWN]
    ]
    return Review(leads[::-1], proven[::-1], mistakes)
