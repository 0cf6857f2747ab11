"""Hints, analysis and reviews."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from bot.services.computer import answers, guard
from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import finding
from bot.services.games.details import GameDetails
from bot.services.games.replay import replay
from engine import Game, Side, search
from engine.advice import Merits, merits
from engine.search import Analysis
from storage import games
from storage.games import COMPUTER

HINT_SECONDS = 1.0
ANALYSIS_SECONDS = 1.5
REVIEW_SECONDS = 3.0
# A review is cut into this many jobs, so that other players' turns fit in between.
REVIEW_JOBS = 3
MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 2
# The part of a review's time that goes to the lines that explain its better moves.
_FOR_THE_LINES = 0.1


@dataclass(frozen=True, slots=True)
class Hint:
    found: Analysis
    line: str
    merits: Merits
    # The player's other games against the computer that it helps too.
    helped: list[int]


@dataclass(frozen=True, slots=True)
class Appraisal:
    """Each move's value, best first, and the best line: unless they are `withheld`."""

    values: list[Analysis] = field(default_factory=list)
    line: str = ""
    withheld: Refusal | None = None
    helped: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Mistake:
    """`before` is the game as it stood when `played` was chosen over `better` and its `line`."""

    before: Game
    played: Analysis
    better: Analysis
    line: str = ""

    @property
    def cost(self) -> int:
        return self.better.margin - self.played.margin

    @property
    def number(self) -> int:
        return len(self.before.moves) + 1


@dataclass(frozen=True, slots=True)
class Review:
    """`leads` is South's final lead under best play, from the start and after each move."""

    leads: list[int]
    proven: list[bool]
    # The costliest first.
    mistakes: list[Mistake]
    # How many positions were too near a contest to be looked at.
    left_out: int = 0
    helped: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class SecondTry:
    """Another move in the place of a mistake. `line` is the best line, if it begins with it."""

    pit: str
    cost: int
    exact: bool
    line: str
    helped: list[int]


async def hint(ctx: Context, who: Visitor, game_id: int) -> Hint:
    async with ctx.db.read() as tx:
        row = finding.check_playing(await finding.visible(tx, who, game_id), who)
    if row.level is None:
        raise Refusal(Reason.NO_HINTS)
    if row.mover_id != who.id:
        raise Refusal(Reason.NOT_YOUR_TURN)
    game = replay(row)
    answer = await _look(ctx, who, game, HINT_SECONDS, every_move=False)
    if refusal := guard.refusal(answer.near):
        raise refusal
    async with ctx.db.write() as tx:
        row = await finding.playing(tx, who, game_id, row.revision)
        await games.save(tx, row, replace(row, assisted=True))
    helped = await guard.note_help(ctx, (c for c in answer.near if c.game_id != game_id))
    found = answer.values[0]
    return Hint(found, answer.line, merits(game, found.best, answer.line[1:]), helped)


async def appraise(ctx: Context, who: Visitor, game: Game) -> Appraisal:
    if game.is_over:
        return Appraisal()
    answer = await _look(ctx, who, game, ANALYSIS_SECONDS, every_move=True)
    if refusal := guard.refusal(answer.near):
        return Appraisal(withheld=refusal)
    return Appraisal(answer.values, answer.line, helped=await guard.note_help(ctx, answer.near))


async def review(ctx: Context, who: Visitor, details: GameDetails) -> Review:
    game, run = details.game, partial(ctx.thinker.run, who.id)
    if not details.stored.result:
        raise Refusal(Reason.NOT_FINISHED)
    if not game.moves:
        raise Refusal(Reason.NO_MOVES)
    # Last position first: what is proven about the ending helps with the moves before it.
    stages = [stage for stage in game.history() if not stage.is_over][::-1]
    contests = await guard.contests(ctx, who.id, who.guild_id, stages[0])
    near = (await run(partial(answers.near_each_stage, game, contests)))[::-1]
    free = {stage: c for stage, c in zip(stages, near, strict=True) if not answers.closed_by(c)}
    if not free and (refusal := guard.refusal(near[0])):
        raise refusal

    searched, share = list(free), -(-len(free) // REVIEW_JOBS)
    rated: dict[Game, list[Analysis]] = {}
    for start in range(0, len(searched), share):
        some = searched[start : start + share]
        seconds = REVIEW_SECONDS * (1 - _FOR_THE_LINES) * len(some) / len(searched)
        values = await run(partial(search.rate_positions, some, seconds))
        rated |= zip(some, values, strict=True)
    found = _summary(details, stages, rated)
    better = [(each.before, each.better.best) for each in found.mistakes]
    lines = await run(partial(answers.lines, better, contests, REVIEW_SECONDS * _FOR_THE_LINES))
    return replace(
        found,
        mistakes=[replace(m, line=line) for m, line in zip(found.mistakes, lines, strict=True)],
        helped=await guard.note_help(ctx, set().union(*free.values())),
    )


def before_move(details: GameDetails, number: int) -> Game:
    """A finished game after `number` of its moves."""
    return next(islice(details.game.history(), number, None))


async def second_try(ctx: Context, who: Visitor, game: Game, pit: str, better: str) -> SecondTry:
    """It is held to the review's `better` move, so that the two never disagree about that one."""
    found = await appraise(ctx, who, game)
    if found.withheld:
        raise found.withheld
    by_pit = {value.best: value for value in found.values}
    tried, best = by_pit[pit], by_pit[better]
    line = found.line if found.line.startswith(pit) else pit
    cost = max(best.margin - tried.margin, 0)
    return SecondTry(pit, cost, tried.exact and best.exact, line, found.helped)


async def _look(
    ctx: Context, who: Visitor, game: Game, seconds: float, *, every_move: bool
) -> answers.Answer:
    contests = await guard.contests(ctx, who.id, who.guild_id, game)
    job = partial(answers.look, game, contests, seconds, every_move=every_move)
    return await ctx.thinker.run(who.id, job)


def _summary(details: GameDetails, stages: list[Game], rated: dict[Game, list[Analysis]]) -> Review:
    """`stages` run from the last position to the first. One that is not rated shows its stores."""
    game, choices = details.game, []
    leads, proven = ([_store_lead(game)], [True]) if game.is_over else ([], [])
    next_is_rated = game.is_over
    for stage in stages:
        if stage not in rated:
            leads.append(_store_lead(stage))
            proven.append(next_is_rated := False)
            continue
        sign = 1 if stage.turn is Side.SOUTH else -1
        by_pit = {value.best: value for value in rated[stage]}
        if letter := game.moves[len(stage.moves) :][:1]:
            if next_is_rated:
                # The move played and the position after it get one value, so that the chart and
                # the costs agree: a proof if there is one, or else the later, deeper search's.
                if by_pit[letter].exact:
                    leads[-1], proven[-1] = sign * by_pit[letter].margin, True
                by_pit[letter] = Analysis(letter, sign * leads[-1], proven[-1])
            better = max(by_pit.values(), key=lambda value: value.margin)
            if letter not in details.stored.letters_of(COMPUTER):
                choices.append(Mistake(stage, by_pit[letter], better))
        leads.append(sign * max(value.margin for value in by_pit.values()))
        proven.append(all(value.exact for value in by_pit.values()))
        next_is_rated = True
    costly = [each for each in choices if each.cost >= SMALLEST_MISTAKE]
    costly.sort(key=lambda each: (-each.cost, each.number))
    return Review(leads[::-1], proven[::-1], costly[:MISTAKES_SHOWN], len(stages) - len(rated))


def _store_lead(game: Game) -> int:
    south, north = game.position.stores
    return south - north
