"""Being left alone: who may challenge whom, and when that may notify them."""

from dataclasses import replace

from bot.services.errors import Reason, Refusal
from engine import parse_rules
from storage import challenges, guards, people, postings
from storage.challenges import Challenge
from storage.servers import NO_SERVER
from storage.times import HOUR, MINUTE
from storage.transaction import Tx

AFTER_A_DECLINE = HOUR
BETWEEN_PINGS = 10 * MINUTE


async def admit(tx: Tx, draft: Challenge, channel_id: int, now: int) -> Challenge:
    """Refuse a challenge that would pester its opponent, or else say if it is to be quiet."""
    maker, opponent = draft.challenger_id, draft.opponent_id
    if opponent is None:
        return draft
    await check_unblocked(tx, maker, opponent)
    guard = await guards.get(tx, opponent, maker)
    if now < guard.declined_at + AFTER_A_DECLINE:
        raise Refusal(Reason.JUST_DECLINED, when=guard.declined_at + AFTER_A_DECLINE)
    for other in await challenges.of_player(tx, maker):
        if opponent in (other.challenger_id, other.opponent_id) and _is_of_a_kind(draft, other):
            posting = await postings.of(tx, other.subject)
            if draft.guild_id != NO_SERVER or posting.channel_id == channel_id:
                raise Refusal(Reason.ALREADY_CHALLENGED, link=posting)
    # Whoever challenges someone is open to being challenged back.
    await guards.remove(tx, maker, opponent)
    if now < guard.pinged_at + BETWEEN_PINGS or not (await people.preferences(tx, opponent)).alerts:
        return replace(draft, quiet=True)
    await guards.save(tx, replace(guard, pinged_at=now))
    return draft


async def check_unblocked(tx: Tx, asker: int, other: int) -> None:
    if (await guards.get(tx, asker, other)).blocked:
        raise Refusal(Reason.YOU_BLOCKED)
    if (await guards.get(tx, other, asker)).blocked:
        raise Refusal(Reason.BLOCKED)


async def are_apart(tx: Tx, one: int, other: int) -> bool:
    return (await guards.get(tx, one, other)).blocked or (await guards.get(tx, other, one)).blocked


async def note_declined(tx: Tx, user_id: int, challenger_id: int, now: int) -> None:
    await guards.save(tx, replace(await guards.get(tx, user_id, challenger_id), declined_at=now))


def _is_of_a_kind(one: Challenge, other: Challenge) -> bool:
    """Of the same game in the same place, whatever its options."""
    same_game = parse_rules(one.rules).name == parse_rules(other.rules).name
    return same_game and one.guild_id == other.guild_id and other.opponent_id is not None
