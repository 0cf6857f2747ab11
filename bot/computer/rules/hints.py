"""Hints in a game against the computer."""

from dataclasses import dataclass, replace
from functools import partial

from bot.computer.rules import coaching, guard
from bot.computer.rules.coaching import Continuation, ask, look
from bot.computer.rules.guard import Guard
from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, moves
from bot.games.rules.details import state_of
from engine import Rules
from engine.advice import Merits, merits
from engine.search import Analysis
from storage import games
from storage.games import StoredGame


@dataclass(frozen=True, slots=True)
class Hint:
    found: Analysis
    line: Continuation
    merits: Merits
    is_rough: bool
    rules: Rules


async def check_hint(ctx: Context, who: Caller, game_id: int) -> tuple[StoredGame, Guard]:
    async with ctx.db.read() as tx:
        game = finding.check_playing(await finding.visible(tx, who, game_id), who)
    if game.level is None:
        raise Refusal("Hints are for games against the computer. Start one with `/play`.")
    return game, await guard.check(ctx, who, await moves.check_turn(game, who))


async def hint(ctx: Context, who: Caller, game: StoredGame, closed: Guard) -> Hint:
    state = await state_of(game)
    ((found,), line), is_rough = await ask(
        ctx, who, partial(look, state, coaching.HINT_SECONDS, False)
    )
    async with ctx.db.write() as tx:
        game = await moves.playing(ctx, tx, who, game.id, game.revision)
        games.save(tx, game, replace(game, helped=True))
    line = line.cut(closed, state)
    return Hint(found, line, merits(state, found.best, line.moves[1:]), is_rough, state.rules)
