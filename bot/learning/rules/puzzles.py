"""The day's puzzle, with its streaks and solvers, and answers to any puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.context import Caller, Context, remember, unknown_button
from bot.games.rules import moves
from bot.learning.rules import practice
from engine import puzzles
from engine.puzzles import Puzzle
from storage import people, used
from storage import puzzles as stored_puzzles
from storage.puzzles import PuzzleResult
from storage.servers import NO_SERVER
from storage.times import DAY
from storage.transaction import Tx

SOLVERS_SHOWN = 15


@dataclass(frozen=True, slots=True)
class Attempt:
    """One answer. `streak` is set when it solved a day's puzzle that still counts."""

    puzzle: Puzzle
    step: int
    pit: str
    streak: int | None
    change: practice.Change | None = None

    @property
    def is_right(self) -> bool:
        return self.pit == self.puzzle.questions[self.step].best


@dataclass(frozen=True, slots=True)
class Solvers:
    best: list[PuzzleResult]
    total: int
    names: Mapping[int, str]


def day_of(ctx: Context, puzzle: Puzzle) -> int | None:
    days = stored_puzzles.open_days(ctx.now())
    return next((day for day in days if puzzles.of_the_day(day) == puzzle), None)


def find(puzzle_id: int) -> Puzzle:
    for puzzle in puzzles.all_puzzles():
        if puzzle.id == puzzle_id:
            return puzzle
    raise unknown_button()


async def streak(ctx: Context, user_id: int) -> int:
    """Days solved in a row. Today's puzzle may still be to come."""
    today = ctx.now() // DAY
    async with ctx.db.read() as tx:
        return await _streak_on(tx, user_id, today) or await _streak_on(tx, user_id, today - 1)


async def solved(ctx: Context, user_id: int, day: int) -> PuzzleResult | None:
    """How they solved a day's puzzle, wherever that was."""
    async with ctx.db.read() as tx:
        tried = await stored_puzzles.of_player(tx, user_id, day)
    return next((each for each in tried if each.solved_at), None)


async def answer(ctx: Context, who: Caller, puzzle_id: int, step: int, pit: str) -> Attempt:
    puzzle, now = find(puzzle_id), ctx.now()
    pit = moves.try_move(puzzle.game_at(step), pit).moves[-1]
    attempt = Attempt(puzzle, step, pit, None)
    solves = attempt.is_right and step + 1 == puzzle.difficulty
    if attempt.is_right and not solves:
        return attempt
    day = day_of(ctx, puzzle)
    if day is None:
        return replace(attempt, change=await practice.rate(ctx, who, puzzle, solves))

    async with ctx.db.write() as tx:
        tried = await stored_puzzles.of_player(tx, who.id, day)
        # Misses follow a player from place to place, and stop counting once they have solved it.
        misses = max([await used.puzzle_misses(tx, who.id, day), *(each.misses for each in tried)])
        solved_before = any(each.solved_at for each in tried)
        days = 1 + await _streak_on(tx, who.id, day - 1)
        if not any(each.solved_at and each.guild_id == who.guild_id for each in tried):
            result = (
                PuzzleResult(who.id, day, who.guild_id, misses, now, days)
                if solves
                else PuzzleResult(who.id, day, who.guild_id, misses + (not solved_before))
            )
            remember(tx, who)
            stored_puzzles.save(tx, result)
        if solves:
            # Solved late, it joins up with the next day's if that was solved first.
            for later in await stored_puzzles.of_player(tx, who.id, day + 1):
                if later.solved_at:
                    stored_puzzles.save(tx, replace(later, streak=days + 1))
    return Attempt(puzzle, step, pit, days if solves else None)


async def solvers(ctx: Context, who: Caller) -> Solvers:
    if who.guild_id == NO_SERVER:
        raise unknown_button()
    async with ctx.db.read() as tx:
        return await solvers_on(tx, who.guild_id, ctx.now() // DAY)


async def solvers_on(tx: Tx, guild_id: int, day: int) -> Solvers:
    found = await stored_puzzles.solvers(tx, guild_id, day)
    best = found[:SOLVERS_SHOWN]
    names = await people.names(tx, guild_id, (each.user_id for each in best))
    return Solvers(best, len(found), names)


async def _streak_on(tx: Tx, user_id: int, day: int) -> int:
    return max(
        (each.streak for each in await stored_puzzles.of_player(tx, user_id, day)), default=0
    )
