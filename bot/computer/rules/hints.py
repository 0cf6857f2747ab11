"""Hints in a game against the computer."""

from dataclasses import dataclass, replace
from functools import partial

from bot.computer.rules import coaching, guard
from bot.computer.rules.coaching import Comparison, Continuation, ask, look
from bot.computer.rules.guard import Guard
from bot.context import Caller, Context, Refusal
from bot.games.rules import finding, moves
from bot.games.rules.details import state_of
from engine import Rules
from engine.search import Analysis
from storage import games
from storage.games import StoredGame

# How many of the next best moves a hint is compared with.
_RIVALS = 3


@dataclass(frozen=True, slots=True)
class Hint:
    best: Analysis
    line: Continuation
    # What sets it apart from a worse move, unless every move is as good.
    comparison: Comparison | None
    is_forced: bool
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
    (values, line), is_rough = await ask(ctx, who, partial(look, state, coaching.HINT_SECONDS))
    best = values[0]
    worse = [value for value in values if value.margin < best.margin][:_RIVALS]
    comparison = await coaching.compare(ctx, who, closed, state, best, *worse) if worse else None
    async with ctx.db.write() as tx:
        game = await moves.playing(ctx, tx, who, game.id, game.revision)
        games.save(tx, game, replace(game, helped=True))
    return Hint(best, line.cut(closed, state), comparison, len(values) == 1, is_rough, state.rules)
