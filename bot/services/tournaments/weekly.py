"""Tournaments that repeat. One week's opens as the last one ends, so they never pile up."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from bot.services.errors import Reason, Refusal
from storage import agenda, postings, servers, tournaments
from storage.agenda import Due, Task
from storage.postings import Home, Posting
from storage.servers import Server
from storage.times import HOUR
from storage.tournaments import Tournament
from storage.transaction import Tx

EMPTY_WEEKS = 3
# People came for the hour that was set. Later than this, they would only forfeit.
TOO_LATE = HOUR
LEAST_NOTICE = HOUR


def check(server: Server, home: Home, starts_at: int | None) -> None:
    if not starts_at:
        raise Refusal(Reason.WEEKLY_NEEDS_START)
    if not server.timezone:
        raise Refusal(Reason.WEEKLY_NEEDS_ZONE)
    if not home.posts_unprompted:
        raise Refusal(Reason.WEEKLY_NEEDS_CHANNEL)


def local_start(tournament: Tournament) -> datetime:
    """The first week's start, whose weekday and time of day all later ones keep."""
    assert tournament.weekly_zone and tournament.weekly_from
    return datetime.fromtimestamp(tournament.weekly_from, ZoneInfo(tournament.weekly_zone))


def next_start(tournament: Tournament, now: int) -> int:
    # Adding to an aware datetime keeps the time on the wall, whatever daylight saving does.
    first, after = local_start(tournament), max(tournament.starts_at or 0, now + LEAST_NOTICE)
    starts = (int((first + timedelta(weeks=weeks)).timestamp()) for weeks in count(1))
    return next(start for start in starts if start > after)


def was_missed(tournament: Tournament, now: int) -> bool:
    """Whether the bot was down when it should have begun."""
    late = now - (tournament.starts_at or now)
    return bool(tournament.weekly_zone) and tournament.state == "open" and late > TOO_LATE


def counted(ended: Tournament, entrants: int) -> Tournament:
    """With this week counted. After too many that drew nobody, it no longer repeats."""
    if not ended.weekly_zone:
        return ended
    empty = 0 if entrants or ended.round else ended.empty_weeks + 1
    return replace(
        ended, empty_weeks=empty, weekly_zone=ended.weekly_zone if empty < EMPTY_WEEKS else None
    )


async def open_next(tx: Tx, ended: Tournament, posting: Posting, now: int) -> None:
    if not ended.weekly_zone:
        return
    starts_at = next_start(ended, now)
    new = await tournaments.add(tx, replace(ended, state="open", round=0, starts_at=starts_at))
    language = (await servers.get(tx, new.guild_id)).language or posting.language
    await postings.add(tx, Posting.new(new.subject, posting.home, language))
    await agenda.put(tx, Due(Task.SHOW, new.subject, now), Due(Task.PAIR, new.subject, starts_at))
