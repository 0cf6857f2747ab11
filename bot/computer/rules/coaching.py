"""Hints, analysis and reviews."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from bot.computer.rules import guard
from bot.computer.rules.guard import Guard
from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, moves
from bot.games.rules.details import GameDetails, replay
from engine import Game, Rules, Side, search
from engine.advice import Merits, merits
from engine.search import Analysis
from storage import games
from storage.games import COMPUTER, StoredGame

_T = TypeVar("_T")

HINT_SECONDS = 1.0
ANALYSIS_SECONDS = 1.5
REVIEW_SECONDS = 3.0
# A review is cut into this many jobs, so that other players' turns fit in between.
REVIEW_JOBS = 3
MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 2
# The part of a review's time that goes to the lines that explain its better moves.
_FOR_THE_LINES = 0.1
# And the part of one position's.
_FOR_THE_LINE = 0.2


class Continuation(NamedTuple):
    """How play would go on."""

    moves: str = ""
    is_proven: bool = False

    def cut(self, closed: Guard, state: Game) -> "Continuation":
        return self._replace(moves=closed.cut(state, self.moves))


@dataclass(frozen=True, slots=True)
class Hint:
    found: Analysis
    line: Continuation
    merits: Merits
    is_rough: bool
    rules: Rules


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


async def check_hint(ctx: Context, who: Caller, game_id: int) -> tuple[StoredGame, Guard]:
    async with ctx.db.read() as tx:
        game = finding.check_playing(await finding.visible(tx, who, game_id), who)
        closed = await guard.of_player(tx, who.id)
    if game.level is None:
        raise Refusal("Hints are for games against the computer. Start one with `/play`.")
    if refusal := closed.refusal(moves.check_turn(game, who)):
        raise refusal
    return game, closed


async def hint(ctx: Context, who: Caller, game: StoredGame, closed: Guard) -> Hint:
    state = replay(game)
    ((found,), line), is_rough = await _ask(ctx, who, partial(_look, state, HINT_SECONDS, False))
    async with ctx.db.write() as tx:
        game = await moves.playing(ctx, tx, who, game.id, game.revision)
        games.save(tx, game, replace(game, helped=True))
    line = line.cut(closed, state)
    return Hint(found, line, merits(state, found.best, line.moves[1:]), is_rough, state.rules)


async def appraise(ctx: Context, who: Caller, state: Game, *, may_help: bool) -> Appraisal:
    """For the study board. Unless it `may_help`, it spoils no game against the computer."""
    if state.is_over:
        return Appraisal()
    async with ctx.db.read() as tx:
        closed = await guard.of_player(tx, who.id)
        if refusal := closed.refusal(state) or await guard.for_the_study_board(tx, state):
            return Appraisal(withheld=refusal)
        helped = await guard.helped_by(tx, who.id, state)
    if helped and not may_help:
        return Appraisal(would_help=[game.id for game in helped])
    (values, line), is_rough = await _ask(ctx, who, partial(_look, state, ANALYSIS_SECONDS, True))
    if helped:
        async with ctx.db.write() as tx:
            for game in helped:
                games.save(tx, game, replace(game, helped=True))
    return Appraisal(values, line.cut(closed, state), is_rough)


async def review(ctx: Context, who: Caller, details: GameDetails) -> Review:
    state, is_rough = details.state, False
    if not details.game.result:
        raise Refusal("That game is still being played. Try again when it has ended.")
    if not state.moves:
        raise Refusal("No move was played in that game.")
    async with ctx.db.read() as tx:
        closed = await guard.of_player(tx, who.id, details.game.finished_at)
    # Last position first: what is proven about the ending helps with the moves before it.
    stages = {stage: by for stage, by in closed.along(state) if not stage.is_over}
    searched = [stage for stage in reversed(stages) if not stages[stage]]
    if not searched:
        raise next(filter(None, stages.values())).refusal()

    share = -(-len(searched) // REVIEW_JOBS)
    rated: dict[Game, list[Analysis]] = {}
    for start in range(0, len(searched), share):
        some = searched[start : start + share]
        seconds = REVIEW_SECONDS * (1 - _FOR_THE_LINES) * len(some) / len(searched)
        values, was_rough = await _ask(ctx, who, partial(search.rate_positions, some, seconds))
        is_rough |= was_rough
        rated |= zip(some, values, strict=True)
    found = _summary(details, list(reversed(stages)), rated)
    job = partial(_better_lines, found.mistakes, REVIEW_SECONDS * _FOR_THE_LINES)
    lines = await ctx.workers.run(who.id, job)
    told = zip(found.mistakes, lines, strict=True)
    return replace(
        found,
        mistakes=[replace(m, line=line.cut(closed, m.before)) for m, line in told],
        is_rough=is_rough,
    )


def before_move(details: GameDetails, number: int) -> Game:
    """A finished game after `number` of its moves."""
    return next(islice(details.state.history(), number, None))


async def second_try(
    ctx: Context, who: Caller, details: GameDetails, state: Game, pit: str, better: str
) -> SecondTry:
    """It is held to the review's `better` move, so that the two never disagree about that one."""
    async with ctx.db.read() as tx:
        closed = await guard.of_player(tx, who.id, details.game.finished_at)
    if refusal := closed.refusal(state):
        raise refusal
    (values, line), is_rough = await _ask(ctx, who, partial(_look, state, ANALYSIS_SECONDS, True))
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


async def _ask(ctx: Context, who: Caller, job: Callable[[], _T]) -> tuple[_T, bool]:
    """A search's answer, and whether it is rougher than usual, as it is just after a start."""
    return await ctx.workers.run(who.id, partial(_noting_fallbacks, job))


def _noting_fallbacks(job: Callable[[], _T]) -> tuple[_T, bool]:
    before = search.fallbacks()
    return job(), search.fallbacks() > before


def _continuation(state: Game, pit: str, seconds: float, is_proven: bool) -> Continuation:
    """Beside a proven value, only moves that are proven too."""
    line = search.find_line(state, pit, seconds)
    return Continuation(line.moves[: line.proven] if is_proven else line.moves, is_proven)


def _look(state: Game, seconds: float, every_move: bool) -> tuple[list[Analysis], Continuation]:
    """In a worker: the moves' values, best first, and the best line."""
    most = seconds * (1 - _FOR_THE_LINE)
    values = search.rate_moves(state, most) if every_move else [search.analyse(state, most)]
    is_proven = all(value.exact for value in values)
    return values, _continuation(state, values[0].best, seconds - most, is_proven)


def _better_lines(mistakes: list[Mistake], seconds: float) -> list[Continuation]:
    return [
        _continuation(m.before, m.better.best, seconds / len(mistakes), m.is_proven)
        for m in mistakes
    ]


def _summary(details: GameDetails, stages: list[Game], rated: dict[Game, list[Analysis]]) -> Review:
    """`stages` run from the last position to the first."""
    game, choices = details.state, []
    south, north = game.position.stores
    leads: list[int | None] = [south - north] if game.is_over else []
    proven = [True] * len(leads)
    for stage in stages:
        if stage not in rated:
            leads.append(None)
            proven.append(False)
            continue
        sign = 1 if stage.turn is Side.SOUTH else -1
        by_pit = {value.best: value for value in rated[stage]}
        if letter := game.moves[len(stage.moves) :][:1]:
            if (after := leads[-1]) is not None:
                # The move played and the position after it get one value, so that the chart and
                # the costs agree: a proof if there is one, or else the later, deeper search's.
                if by_pit[letter].exact:
                    after = leads[-1] = sign * by_pit[letter].margin
                    proven[-1] = True
                by_pit[letter] = Analysis(letter, sign * after, proven[-1])
            better = max(by_pit.values(), key=lambda value: value.margin)
            if letter not in details.game.letters_of(COMPUTER):
                is_proven = all(value.exact for value in by_pit.values())
                choices.append(Mistake(stage, by_pit[letter], better, is_proven))
        leads.append(sign * max(value.margin for value in by_pit.values()))
        proven.append(all(value.exact for value in by_pit.values()))
    costly = [each for each in choices if each.cost >= SMALLEST_MISTAKE]
    costly.sort(key=lambda each: (-each.cost, each.number))
    return Review(leads[::-1], proven[::-1], costly[:MISTAKES_SHOWN])
