"""Being left alone: who may challenge whom, and when that may notify them."""

from dataclasses import replace

from bot.chat import text
from bot.context import Context, Refusal
from storage import blocks, people, used
from storage import challenges as stored_challenges
from storage.blocks import Block
from storage.times import HOUR, MINUTE
from storage.transaction import Tx

MAX_BLOCKS = 50
AFTER_A_DECLINE = HOUR
BETWEEN_PINGS = 10 * MINUTE


async def block(ctx: Context, user_id: int, other_id: int) -> None:
    """Block someone in every server. Challenges between the two close, and their games go on."""
    async with ctx.db.write() as tx:
        if other_id == user_id:
            raise Refusal("You can't block yourself. Name someone else.")
        if len({other_id, *await blocks.blocked_by(tx, user_id)}) > MAX_BLOCKS:
            raise Refusal.counted(
                "You have blocked {n} person, which is the limit. Unblock one.",
                "You have blocked {n} people, which is the limit. Unblock one.",
                MAX_BLOCKS,
            )
        blocks.save(tx, Block(user_id, other_id, blocked=True))
        for each in await stored_challenges.of_player(tx, user_id):
            if each.challenger_id == other_id:
                stored_challenges.close(tx, each, "declined")
            elif each.opponent_id == other_id:
                stored_challenges.close(tx, each, "cancelled")


async def unblock(ctx: Context, user_id: int, other_id: int) -> None:
    async with ctx.db.write() as tx:
        blocks.remove(tx, user_id, other_id)


async def admit(tx: Tx, challenger: int, opponent: int) -> bool:
    """Refuse a challenge that is not welcome, or else say whether it may notify its opponent."""
    theirs = await check_welcome(tx, challenger, opponent)
    # Whoever challenges someone is open to being challenged back.
    blocks.remove(tx, challenger, opponent)
    used.lift_waits(tx, challenger, opponent)
    is_too_soon = tx.now < theirs.pinged_at + BETWEEN_PINGS
    if is_too_soon or not (await people.preferences(tx, opponent)).alerts:
        return False
    blocks.save(tx, replace(theirs, pinged_at=tx.now))
    return True


async def check_welcome(tx: Tx, challenger: int, opponent: int) -> Block:
    """Refuse a challenge that is not welcome, or else return the opponent's note of its maker."""
    await check_unblocked(tx, challenger, opponent)
    theirs = await used.with_waits(tx, await blocks.get(tx, opponent, challenger))
    if tx.now < theirs.declined_at + AFTER_A_DECLINE:
        # Translators: "They" is one player. {when} is a countdown, such as "in 5 minutes".
        raise Refusal(
            "They declined a moment ago. You can challenge them again {when}.",
            when=text.relative(theirs.declined_at + AFTER_A_DECLINE),
        )
    return theirs


async def check_unblocked(tx: Tx, asker: int, other: int) -> None:
    if (await blocks.get(tx, asker, other)).blocked:
        raise Refusal("You have blocked that player. `/settings` with `unblock` undoes it.")
    if (await blocks.get(tx, other, asker)).blocked:
        raise Refusal("That player is not taking games with you. Try someone else.")


async def are_apart(tx: Tx, one: int, other: int) -> bool:
    return (await blocks.get(tx, one, other)).blocked or (await blocks.get(tx, other, one)).blocked


async def note_declined(tx: Tx, user_id: int, challenger_id: int) -> None:
    blocks.save(tx, replace(await blocks.get(tx, user_id, challenger_id), declined_at=tx.now))
