"""Tournaments that repeat. One week's opens as the last one ends, so they never pile up."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from bot.context import Refusal
from bot.tournaments.rules import details
from storage import messages, servers, tournaments
from storage.messages import LiveMessage, Place
from storage.servers import Server
from storage.times import HOUR
from storage.tournaments import Tournament
from storage.transaction import Tx

EMPTY_WEEKS = 3
# People came for the hour that was set. Later than this, they would only forfeit.
TOO_LATE = HOUR
LEAST_NOTICE = HOUR


def check(server: Server, place: Place, starts_at: int | None) -> None:
    if not starts_at:
        raise Refusal(
            "A weekly tournament needs a `start`, such as `friday 8pm`. Send it again with one."
        )
    if not server.timezone:
        raise Refusal(
            "To keep the same local time each week, I need this server's time zone. A manager can "
            "set it with `/server` and `timezone`."
        )
    if not place.can_post:
        raise Refusal(
            "I cannot post here by myself, so a tournament cannot repeat. Try a channel where I "
            "can."
        )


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


async def open_next(tx: Tx, ended: Tournament, message: LiveMessage) -> None:
    if not ended.weekly_zone:
        return
    starts_at = next_start(ended, tx.now)
    fresh = replace(ended, state="open", round=0, starts_at=starts_at, closes_at=None)
    new = await tournaments.add(tx, fresh)
    language = (await servers.get(tx, new.guild_id)).language or message.language
    messages.add(tx, LiveMessage.new(new.subject, message.place, language))
    messages.show(tx, new.subject)
    details.plan_pairing(tx, new.id, starts_at)
