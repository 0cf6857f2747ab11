"""Bringing together people who are each waiting for anyone."""

from dataclasses import replace

from bot.services.context import Context, Visitor
from bot.services.games import invitations, pestering
from bot.services.games.invitations import Invitation
from storage import agenda
from storage import challenges as stored
from storage.agenda import Due, Task
from storage.challenges import Challenge
from storage.transaction import Tx

MOST_OFFERED = 20


async def like(ctx: Context, who: Visitor, mine: Challenge) -> list[Invitation]:
    """Other people's open challenges that give the maker of this one all that they asked for."""
    async with ctx.db.read() as tx:
        waiting = await stored.open_to_anyone(tx, who.guild_id, who.only_channel)
        return await _for(tx, who, [each for each in waiting if _suit(mine, each)])


async def open_to(tx: Tx, who: Visitor) -> list[Invitation]:
    return await _for(tx, who, await stored.open_to_anyone(tx, who.guild_id, who.only_channel))


async def note_no_taker(ctx: Context, challenge_id: int) -> None:
    async with ctx.db.write() as tx:
        if challenge := await stored.get(tx, challenge_id):
            await stored.save(tx, challenge, replace(challenge, waited=True))
            await agenda.put(tx, Due(Task.TOUCH_UP, challenge.subject, ctx.now()))


async def _for(tx: Tx, who: Visitor, waiting: list[Challenge]) -> list[Invitation]:
    others = [each for each in waiting if each.challenger_id != who.id][:MOST_OFFERED]
    return [
        await invitations.of(tx, each)
        for each in others
        if not await pestering.are_apart(tx, who.id, each.challenger_id)
    ]


def _suit(one: Challenge, other: Challenge) -> bool:
    terms = ("rules", "fair", "rated", "clock", "increment")
    same = all(getattr(one, term) == getattr(other, term) for term in terms)
    return same and (one.first != other.first or one.first == "random")
