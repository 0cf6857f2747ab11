"""Alerts for a tournament's people. Each has an item on the agenda, and one message tells many."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.context import Context
from bot.tournaments.rules import details
from bot.tournaments.rules.details import TournamentDetails
from storage import agenda, messages, missed, people, tournaments, winners
from storage.agenda import Item
from storage.times import DAY, MINUTE
from storage.tournaments import Tournament
from storage.transaction import Tx

REMIND, POSTPONED, BYE = "remind", "postponed", "bye"
WITHDRAWN, CALLED_OFF, ANNOUNCE = "withdrawn", "called_off", "announce"
QUALIFIED, OPEN_UNTIL, CLOSING = "qualified", "open_until", "closing"
# An opponent is ready to play, and a pairing has a result that was not played out.
READY, RULED = "ready", "ruled"
# The database was restored in a round that has a closing date.
PLAY_AGAIN = "play_again"
CALLS_TO_PLAY = (OPEN_UNTIL, CLOSING, READY, PLAY_AGAIN)
# After this a correction is only an edit, so that voiding a cheat's past floods no channel.
NEWS_FOR = 7 * DAY
# So many mentions leave room in a message's 2,000 characters.
AT_ONCE = 50
# And so many, where each has a line about their own pairing.
AT_ONCE_WITH_LINES = 6
REMIND_BEFORE = 15 * MINUTE
STALE_AFTER = DAY


@dataclass(frozen=True, slots=True)
class Draft:
    details: TournamentDetails
    items: list[Item]
    # Those for whom it is still true.
    user_ids: list[int]
    language: str
    # Too old to be worth a ping.
    is_stale: bool


async def due(ctx: Context, item: Item) -> list[Draft]:
    """A message's worth each, for all who are waiting for the same alert as `item`."""
    async with ctx.db.write() as tx:
        now, found = tx.now, await details.load(tx, item.subject_id)
        if found is None:
            return []
        is_reminder = item.task == REMIND
        if is_reminder and remind(tx, found.tournament, found.active):
            return []
        # Should this try fail, they go with the next one, rather than each making its own.
        waiting, drafts = await agenda.gather(tx, item, now + MINUTE), []
        at_once = AT_ONCE_WITH_LINES if item.task in (READY, RULED) else AT_ONCE
        for start in range(0, len(waiting), at_once):
            items = waiting[start : start + at_once]
            user_ids = [each.user_id for each in items if _is_true(each, found, now)]
            language = found.message.language
            if len(user_ids) == 1:
                theirs = await people.language_for(tx, found.message.guild_id, user_ids[0])
                language = theirs or language
            drafts.append(Draft(found, items, user_ids, language, now - item.due_at > STALE_AFTER))
    return drafts


async def done(ctx: Context, draft: Draft, *, posted: bool) -> None:
    """What was not posted is told when each of them next uses the bot."""
    tournament = draft.details.tournament
    async with ctx.db.write() as tx:
        for item in draft.items:
            agenda.done(tx, item)
        if not posted:
            missed.add(tx, tournament.guild_id, tournament.subject, draft.user_ids)


def _is_true(item: Item, found: TournamentDetails, now: int) -> bool:
    tournament, status = found.tournament, found.entrants.get(item.user_id)
    if item.task in (REMIND, POSTPONED):
        return status == "in" and tournament.state == "open" and now < (tournament.starts_at or 0)
    if item.task == QUALIFIED:
        return status == "in" and tournament.state == "open"
    if item.task == RULED:
        return found.last_ruling_for(item.user_id) is not None
    if item.task in (BYE, *CALLS_TO_PLAY):
        own = found.pairing_of(item.user_id) if status == "in" and not tournament.is_over else None
        if own and item.task == READY:
            until = own.is_waiting and own.pairing.ready_until(own.opponent_of(item.user_id))
            return (until or 0) > now
        return bool(own and (own.is_bye if item.task == BYE else own.is_waiting))
    return item.task != WITHDRAWN or status == "absent"


def tell(
    tx: Tx, task: str, about: Tournament, user_ids: Iterable[int], at: int | None = None
) -> None:
    for user_id in user_ids:
        if user_id > 0:
            agenda.put(tx, task, about.subject, at, user_id=user_id)


def remind(tx: Tx, tournament: Tournament, user_ids: Iterable[int]) -> bool:
    """Plan a reminder, and say so, unless the start is too near for one."""
    at = (tournament.starts_at or 0) - REMIND_BEFORE
    if is_ahead := tournament.state == "open" and at > tx.now:
        tell(tx, REMIND, tournament, user_ids, at)
    return is_ahead


async def settle(tx: Tx, found: TournamentDetails) -> None:
    """Store the winners as the games now stand, and have any announcement say the same."""
    old = new = found.tournament
    before, after = await winners.of_tournament(tx, old.id), {w.user_id for w in found.winners}
    winners.save(tx, old.id, after)
    if old.finished_at is None:
        ended = max((game.finished_at or tx.now for game in found.games), default=tx.now)
        new = replace(old, finished_at=ended)
    elif before != after and tx.now - old.finished_at < NEWS_FOR:
        # A new message, since an edit would not notify the new winner.
        if old.announcement_id:
            messages.delete_later(tx, old.announced_in or 0, old.announcement_id)
        new = replace(old, announced_in=None, announcement_id=None)
        agenda.put(tx, ANNOUNCE, old.subject)
    else:
        missed.add(tx, old.guild_id, old.subject, after - before)
        if old.announcement_id:
            agenda.put(tx, ANNOUNCE, old.subject)
    tournaments.save(tx, old, new)


async def announced(ctx: Context, item: Item, channel_id: int, message_id: int) -> None:
    async with ctx.db.write() as tx:
        agenda.done(tx, item)
        if old := await tournaments.get(tx, item.subject_id):
            new = replace(old, announced_in=channel_id, announcement_id=message_id)
            tournaments.save(tx, old, new)


async def not_announced(ctx: Context, found: TournamentDetails) -> None:
    async with ctx.db.write() as tx:
        missed.add(tx, found.tournament.guild_id, found.tournament.subject, found.active)
