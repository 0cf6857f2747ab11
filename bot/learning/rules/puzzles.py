"""The day's puzzle, with its streaks and solvers, and answers to any puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.context import Caller, Context, Refusal, remember, unknown_button
from bot.games.rules import moves
from bot.learning.rules import practice
from engine import Game, parse_rules, puzzles
from engine.puzzles import Puzzle
from storage import days, people, servers, used
from storage import puzzles as stored_puzzles
from storage.puzzles import PuzzleResult
from storage.servers import NO_SERVER, Server
from storage.transaction import Tx

SOLVERS_SHOWN = 15
# Daily puzzles come round again, so an old button can name one that is about to. It must wait.
_DAYS_KEPT_BACK = 7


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

    @property
    def solves(self) -> bool:
        return self.is_right and self.step + 1 == self.puzzle.difficulty


@dataclass(frozen=True, slots=True)
class Solvers:
    best: list[PuzzleResult]
    total: int
    names: Mapping[int, str]


def on_date(server: Server, day: int, now: int) -> Puzzle:
    """Return a server's puzzle for today or an earlier date."""
    if day > days.today(server, now):
        raise _not_yet()
    return puzzles.of_the_day(day, parse_rules(server.rules).name if server.chose_game else "")


def counts_on(server: Server, puzzle: Puzzle, now: int) -> int | None:
    """Return the date for which solving a puzzle counts in a server, if there is one."""
    return _date_among(days.open_in(server, now), puzzle)


def find(puzzle_id: int) -> Puzzle:
    if puzzle := puzzles.by_id(puzzle_id):
        return puzzle
    raise unknown_button()


async def at_step(ctx: Context, who: Caller, puzzle_id: int, step: int) -> Puzzle:
    """Find a puzzle, unless showing it at `step` would give away a date's answers."""
    puzzle = find(puzzle_id)
    async with ctx.db.read() as tx:
        day = _open_date(puzzle, tx.now)
        if day is None:
            return puzzle
        tried = await _tries(tx, who.id, day, puzzle)
        today = days.today(await servers.get(tx, who.guild_id), tx.now)
    if any(each.solved_at for each in tried):
        return puzzle
    if day > today:
        raise _not_yet()
    if step > max((each.step for each in tried), default=0):
        raise Refusal("That would give away a daily puzzle. Solve it from its first move.")
    return puzzle


async def solution(ctx: Context, who: Caller, puzzle_id: int) -> Game:
    """Return a puzzle played to its end, for a player who may see that."""
    puzzle = find(puzzle_id)
    await at_step(ctx, who, puzzle_id, puzzle.difficulty)
    return puzzle.game_at(puzzle.difficulty)


async def streak(ctx: Context, user_id: int, today: int) -> int:
    """Count the dates solved in a row. Today's puzzle may still be to come."""
    async with ctx.db.read() as tx:
        recent = await stored_puzzles.solved_since(tx, user_id, today - 1)
    return max((each.streak for each in recent), default=0)


async def solved(ctx: Context, user_id: int, day: int, puzzle: Puzzle) -> PuzzleResult | None:
    """Return how they solved a date's puzzle in time, wherever that was."""
    async with ctx.db.read() as tx:
        tried = await _tries(tx, user_id, day, puzzle)
    return next((each for each in tried if each.streak), None)


async def to_share(ctx: Context, who: Caller, day: int) -> PuzzleResult:
    """Return a player's result for a date, at this server's puzzle if they solved several."""
    async with ctx.db.read() as tx:
        results = [each for each in await stored_puzzles.of_player(tx, who.id, day) if each.streak]
        server = await servers.get(tx, who.guild_id)
    if not results:
        raise Refusal("There is no result to share. Solve today's `/puzzle` first.")
    own = _variant(day, on_date(server, day, ctx.now()))
    return max(results, key=lambda each: (each.variant == own, each.solved_at))


async def answer(ctx: Context, who: Caller, puzzle_id: int, step: int, pit: str) -> Attempt:
    puzzle = await at_step(ctx, who, puzzle_id, step)
    pit = moves.try_move(puzzle.game_at(step), pit).moves[-1]
    attempt = Attempt(puzzle, step, pit, None)
    if (day := _open_date(puzzle, ctx.now())) is not None:
        async with ctx.db.write() as tx:
            return replace(attempt, streak=await _record(tx, who, day, attempt))
    if attempt.is_right and not attempt.solves:
        return attempt
    return replace(attempt, change=await practice.rate(ctx, who, puzzle, attempt.solves))


async def solvers(ctx: Context, who: Caller) -> Solvers:
    if who.guild_id == NO_SERVER:
        raise unknown_button()
    async with ctx.db.read() as tx:
        today = days.today(await servers.get(tx, who.guild_id), tx.now)
        return await solvers_on(tx, who.guild_id, today)


async def solvers_on(tx: Tx, guild_id: int, day: int) -> Solvers:
    found = await stored_puzzles.solvers(tx, guild_id, day)
    best = found[:SOLVERS_SHOWN]
    names = await people.names(tx, guild_id, (each.user_id for each in best))
    return Solvers(best, len(found), names)


async def _record(tx: Tx, who: Caller, day: int, attempt: Attempt) -> int | None:
    """Store an answer to a date's puzzle, and return the streak if it solved that in time.

    Misses are stored even when the date is over here, since it may still count somewhere else.
    """
    tried = await _tries(tx, who.id, day, attempt.puzzle)
    variant = _variant(day, attempt.puzzle)
    result = next(
        (each for each in tried if each.guild_id == who.guild_id),
        PuzzleResult(who.id, day, who.guild_id, variant=variant),
    )
    counts = attempt.solves and day in days.open_in(await servers.get(tx, who.guild_id), tx.now)
    in_a_row = 1 + await _streak_on(tx, who.id, day - 1) if counts else 0
    if not result.streak:
        # Misses follow a player from place to place, and stop counting once they have solved it.
        erased = await used.puzzle_misses(tx, who.id, day, variant)
        result = replace(result, misses=max([erased, *(each.misses for each in tried)]))
        if attempt.solves:
            result = replace(result, solved_at=tx.now, streak=in_a_row)
        elif attempt.is_right:
            result = replace(result, step=max(result.step, attempt.step + 1))
        elif not any(each.solved_at for each in tried):
            result = replace(result, misses=result.misses + 1)
        remember(tx, who)
        stored_puzzles.save(tx, result)
    if counts:
        await _join_later_dates(tx, who.id, day)
    return in_a_row or None


async def _join_later_dates(tx: Tx, user_id: int, day: int) -> None:
    """Lengthen the streaks of later dates that were solved first, such as in a zone to the east."""
    for later in await stored_puzzles.solved_since(tx, user_id, day + 1):
        if later.streak:
            in_a_row = 1 + await _streak_on(tx, user_id, later.day - 1)
            stored_puzzles.save(tx, replace(later, streak=in_a_row))


async def _streak_on(tx: Tx, user_id: int, day: int) -> int:
    return max(
        (each.streak for each in await stored_puzzles.of_player(tx, user_id, day)), default=0
    )


async def _tries(tx: Tx, user_id: int, day: int, puzzle: Puzzle) -> list[PuzzleResult]:
    results = await stored_puzzles.of_player(tx, user_id, day)
    return [each for each in results if each.variant == _variant(day, puzzle)]


def _variant(day: int, puzzle: Puzzle) -> str:
    return "" if puzzle == puzzles.of_the_day(day) else puzzle.rules


def _open_date(puzzle: Puzzle, now: int) -> int | None:
    """Return the date of a daily puzzle that is open in some time zone, or soon will be."""
    dates = days.open_anywhere(now)
    return _date_among(range(dates.start, dates.stop + _DAYS_KEPT_BACK), puzzle)


def _date_among(dates: range, puzzle: Puzzle) -> int | None:
    return next((day for day in dates if puzzles.of_the_day(day, puzzle.rules) == puzzle), None)


def _not_yet() -> Refusal:
    return Refusal("That puzzle's day has not begun here. `/puzzle` gives today's.")
