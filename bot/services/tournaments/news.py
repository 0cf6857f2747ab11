"""News for a tournament's people. Each has an item on the agenda, and one message tells many."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.services.context import Context
from bot.services.tournaments import details
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, notices, people
from storage.agenda import Due, Item, Task
from storage.times import DAY, MINUTE
from storage.tournaments import Tournament
from storage.transaction import Tx

# So many mentions leave room in a message's 2,000 characters.
AT_ONCE = 50
REMIND_BEFORE = 15 * MINUTE
STALE_AFTER = DAY


@dataclass(frozen=True, slots=True)
class News:
    details: TournamentDetails
    items: list[Item]
    # Those for whom it is still true.
    user_ids: list[int]
    language: str
    # Too old to be worth a ping.
    is_stale: bool


async def due(ctx: Context, item: Item) -> list[News]:
    """A message's worth each, for all who are waiting for the same news as `item`."""
    async with ctx.db.write() as tx:
        now, found = ctx.now(), await details.load(tx, item.subject_id)
        if found is None:
            return []
        is_reminder = item.task == Task.REMIND
        if is_reminder and await remind(tx, found.tournament, found.active, now):
            return []
        # Should this try fail, they go with the next one, rather than each making its own.
        waiting, messages = await agenda.gather(tx, item, now + MINUTE), []
        for start in range(0, len(waiting), AT_ONCE):
            items = waiting[start : start + AT_ONCE]
            user_ids = [each.user_id for each in items if _is_true(each, found, now)]
            language = found.posting.language
            if len(user_ids) == 1:
                theirs = await people.language_for(tx, found.posting.guild_id, user_ids[0])
                language = theirs or language
            messages.append(News(found, items, user_ids, language, now - item.due_at > STALE_AFTER))
    return messages


async def done(ctx: Context, news: News, *, posted: bool) -> None:
    """What was not posted is told when each of them next uses the bot."""
    tournament = news.details.tournament
    async with ctx.db.write() as tx:
        for item in news.items:
            await agenda.done(tx, item)
        if not posted:
            await notices.add(tx, tournament.guild_id, tournament.subject, news.user_ids)


def _is_true(item: Item, found: TournamentDetails, now: int) -> bool:
    tournament, status = found.tournament, found.entrants.get(item.user_id)
    match item.task:
        case Task.REMIND | Task.POSTPONED:
            return (
                status == "in" and tournament.state == "open" and now < (tournament.starts_at or 0)
            )
        case Task.BYE:
            return status == "in" and found.bye == item.user_id
        case Task.WITHDRAWN:
            return status == "absent"
    return True


async def tell(tx: Tx, task: Task, about: Tournament, user_ids: Iterable[int], at: int) -> None:
    await agenda.put(tx, *(Due(task, about.subject, at, each) for each in user_ids if each > 0))


async def remind(tx: Tx, tournament: Tournament, user_ids: Iterable[int], now: int) -> bool:
    """Plan a reminder, and say so, unless the start is too near for one."""
    at = (tournament.starts_at or 0) - REMIND_BEFORE
    if is_ahead := tournament.state == "open" and at > now:
        await tell(tx, Task.REMIND, tournament, user_ids, at)
    return is_ahead
