"""Hints, reviews and analysis."""

from dataclasses import dataclass, replace
from functools import partial

from bot.services import puzzles
from bot.services.computer import worker
from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import finding, turns
from bot.services.games.details import GameDetails
from bot.services.games.replay import replay
from engine import Game, PositionError, Side, search
from engine.advice import Merits, merits
from engine.game import guess_game
from engine.search import Analysis
from storage import games
from storage.games import COMPUTER

HINT_SECONDS = 1.0
ANALYSIS_SECONDS = 2.0
REVIEW_SECONDS = 3.0
# A review is cut into this many jobs, so that other players' turns fit in between.
REVIEW_JOBS = 3
MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 2


@dataclass(frozen=True, slots=True)
class Hint:
    found: Analysis
    merits: Merits


@dataclass(frozen=True, slots=True)
class Mistake:
    """`before` is the game as it stood when `played` was chosen over `better`."""

    before: Game
    played: Analysis
    better: Analysis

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
    mistakes: list[Mistake]


async def hint(ctx: Context, who: Visitor, game_id: int) -> Hint:
    async with ctx.db.read() as tx:
        row = finding.check_playing(await finding.visible(tx, who, game_id), who)
    if row.level is None:
        raise Refusal(Reason.NO_HINTS)
    if row.mover_id != who.id:
        raise Refusal(Reason.NOT_YOUR_TURN)
    game = replay(row)
    found = await ctx.thinker.run(who.id, partial(search.analyse, game, HINT_SECONDS))
    async with ctx.db.write() as tx:
        row = await finding.playing(tx, who, game_id, row.revision)
        await games.save(tx, row, replace(row, assisted=True))
    return Hint(found, merits(game, found.best))


async def analyse(
    ctx: Context, who: Visitor, position: str, rules: str | None
) -> tuple[Game, list[Analysis]]:
    """Each legal move's value, unless that would be help in a contest."""
    try:
        game = guess_game(position, rules or "")
    except PositionError as error:
        raise Refusal(Reason.BAD_POSITION, flaw=error.flaw) from None
    if game.is_over:
        raise Refusal(Reason.NOTHING_TO_ANALYSE)
    if puzzles.gives_away_the_daily(ctx, game):
        raise Refusal(Reason.PUZZLE_OF_THE_DAY)
    async with ctx.db.write() as tx:
        for row in await games.standing_at(tx, turns.fingerprint(game)):
            if row.rated:
                raise Refusal(Reason.POSITION_IN_PLAY)
            if row.level and who.id in row.players:
                await games.save(tx, row, replace(row, assisted=True))
    return game, await ctx.thinker.run(who.id, partial(search.rate_moves, game, ANALYSIS_SECONDS))


async def review(ctx: Context, who: Visitor, details: GameDetails) -> Review:
    game = details.game
    if not details.stored.result:
        raise Refusal(Reason.NOT_FINISHED)
    if not game.moves:
        raise Refusal(Reason.NO_MOVES)
    # Last position first: what is proven about the ending helps with the moves before it.
    stages = [stage for stage in game.history() if not stage.is_over][::-1]
    seconds, share = REVIEW_SECONDS / len(stages), -(-len(stages) // REVIEW_JOBS)
    rated: list[list[Analysis]] = []
    for start in range(0, len(stages), share):
        job = partial(worker.rate_each, stages[start : start + share], seconds)
        rated += await ctx.thinker.run(who.id, job)
    return _summary(details, stages, rated)


def _summary(details: GameDetails, stages: list[Game], rated: list[list[Analysis]]) -> Review:
    """Both lists run from the last position to the first."""
    game, choices = details.game, []
    south, north = game.position.stores
    leads, proven = ([south - north], [True]) if game.is_over else ([], [])
    for stage, values in zip(stages, rated, strict=True):
        sign = 1 if stage.turn is Side.SOUTH else -1
        by_pit = {value.best: value for value in values}
        if letter := game.moves[len(stage.moves) :][:1]:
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
    costly = sorted((c for c in choices if c.cost >= SMALLEST_MISTAKE), key=lambda c: -c.cost)
    shown = sorted(costly[:MISTAKES_SHOWN], key=lambda c: c.number)
    return Review(leads[::-1], proven[::-1], shown)
