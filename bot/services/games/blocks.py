"""Blocking someone from challenging a player or being matched with them, in every server."""

from bot.services.context import Context
from bot.services.errors import Reason, Refusal
from bot.services.games import challenges
from storage import challenges as stored_challenges
from storage import guards
from storage.guards import Guard

MAX_BLOCKS = 50


async def block(ctx: Context, user_id: int, other_id: int) -> None:
    """Challenges between the two are closed. Games that have begun go on."""
    async with ctx.db.write() as tx:
        if other_id == user_id:
            raise Refusal(Reason.SELF_BLOCK)
        if len({other_id, *await guards.blocked_by(tx, user_id)}) > MAX_BLOCKS:
            raise Refusal(Reason.TOO_MANY_BLOCKS, limit=MAX_BLOCKS)
        await guards.save(tx, Guard(user_id, other_id, blocked=True))
        for each in await stored_challenges.of_player(tx, user_id):
            if each.challenger_id == other_id:
                await challenges.close(tx, each, "declined", ctx.now())
            elif each.opponent_id == other_id:
                await challenges.close(tx, each, "cancelled", ctx.now())


async def unblock(ctx: Context, user_id: int, other_id: int) -> None:
    async with ctx.db.write() as tx:
        await guards.remove(tx, user_id, other_id)


async def of_player(ctx: Context, user_id: int) -> list[int]:
    async with ctx.db.read_once() as tx:
        return await guards.blocked_by(tx, user_id)
