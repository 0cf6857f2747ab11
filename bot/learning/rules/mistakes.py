"""A player's own mistakes, which come back among their practice puzzles until they are solved."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.context import Caller, Context, Refusal
from bot.games.rules import moves
from bot.games.rules.details import state_of
from bot.learning.rules import judge
from bot.workers import Busy
from engine import Game
from storage import games, mistakes
from storage.games import StoredGame
from storage.mistakes import Mistake
from storage.times import DAY
from storage.transaction import Tx

GAMES_SEARCHED = 20
# A few may be closed by the guard, so more than one is looked at.
_CANDIDATES = 5


@dataclass(frozen=True, slots=True)
class Exercise:
    """A mistake with its game. `state` is the position in which it was made."""

    mistake: Mistake
    game: StoredGame
    state: Game


async def serve(ctx: Context, who: Caller, variant: str) -> Exercise | None:
    """Return a mistake that is due, unless it is a puzzle's turn. It searches one game at most."""
    async with ctx.db.read() as tx:
        if await mistakes.came_last(tx, who.id, due_after=tx.now):
            return None
        exercise = await _next_due(tx, who, variant)
    if exercise is None and await _search_a_game(ctx, who, variant):
        async with ctx.db.read() as tx:
            exercise = await _next_due(tx, who, variant)
    if exercise:
        async with ctx.db.write() as tx:
            mistakes.note_shown(tx, exercise.mistake, again_at=tx.now + DAY)
    return exercise


async def find(ctx: Context, who: Caller, game_id: int, number: int) -> Exercise:
    """Load one of the caller's mistakes, unless they may not learn its answer just now."""
    async with ctx.db.read() as tx:
        mistake = await mistakes.get(tx, who.id, game_id, number)
        if mistake is None:
            raise Refusal("That position is no longer kept. `/puzzle` has more.")
        exercise = await _exercise(tx, mistake)
        if refusal := await judge.refusal(tx, who.id, exercise.state, exercise.game.finished_at):
            raise refusal
    return exercise


async def answer(
    ctx: Context, who: Caller, game_id: int, number: int, pit: str
) -> tuple[Exercise, str]:
    """Try a move, and return the exercise with that move's letter."""
    exercise = await find(ctx, who, game_id, number)
    mistake = exercise.mistake
    pit = moves.try_move(exercise.state, pit).moves[-1]
    async with ctx.db.write() as tx:
        if pit in mistake.best:
            mistakes.note_solved(tx, mistake)
        else:
            mistakes.note_shown(tx, mistake, again_at=tx.now + DAY)
    return exercise, pit


async def _next_due(tx: Tx, who: Caller, variant: str) -> Exercise | None:
    for mistake in await mistakes.due(tx, who.id, variant, _CANDIDATES):
        exercise = await _exercise(tx, mistake)
        if not await judge.refusal(tx, who.id, exercise.state, exercise.game.finished_at):
            return exercise
    return None


async def _exercise(tx: Tx, mistake: Mistake) -> Exercise:
    game = await games.get(tx, mistake.game_id)
    assert game
    state = await asyncio.to_thread((await state_of(game)).rewind, mistake.number)
    return Exercise(mistake, game, state)


async def _search_a_game(ctx: Context, who: Caller, variant: str) -> bool:
    """Look for mistakes in one more game, if a worker is free. Say whether there were any."""
    async with ctx.db.read() as tx:
        game = await mistakes.game_to_search(tx, who.id, variant, tx.now - DAY, GAMES_SEARCHED)
    if game is None or ctx.workers.is_busy:
        return False
    job = partial(judge.missed_moves, await state_of(game), game.side_of(who.id))
    with suppress(Busy, judge.NotReady):
        missed = await ctx.workers.run(who.id, job)
        async with ctx.db.write() as tx:
            # They may have erased themselves during the search.
            if (current := await games.get(tx, game.id)) and who.id in current.players:
                mistakes.add(tx, who.id, game.id, missed)
        return bool(missed)
    return False
