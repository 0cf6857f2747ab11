"""The dates by which duels and daily puzzles go. A date is stored as its days since 1970.

Each server begins a date at its own midnight, so up to three dates are in play at any moment.
"""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from storage.servers import Server
from storage.times import DAY, HOUR

# A date's duel and puzzle still count this long after midnight, for whoever began before it.
LATE = HOUR
# No time zone is further from UTC than these.
_FURTHEST_EAST, _FURTHEST_WEST = 14 * HOUR, 12 * HOUR
_FIRST_DATE = date(1970, 1, 1)


def today(server: Server, now: int) -> int:
    return (datetime.fromtimestamp(now, _zone(server)).date() - _FIRST_DATE).days


def begins_at(server: Server, day: int, hour: int = 0) -> int:
    """Return when a server's clocks reach an hour of a date, with or without daylight saving."""
    local = datetime.combine(_FIRST_DATE + timedelta(day), time(hour), _zone(server))
    return int(local.timestamp())


def closes_at(server: Server, day: int) -> int:
    return begins_at(server, day + 1) + LATE


def open_in(server: Server, now: int) -> range:
    """Return the dates that count in a server: today and, just after midnight, yesterday."""
    return range(today(server, now - LATE), today(server, now) + 1)


def open_anywhere(now: int) -> range:
    """Return the dates that count in at least one time zone."""
    return range((now - _FURTHEST_WEST - LATE) // DAY, (now + _FURTHEST_EAST) // DAY + 1)


def closes_everywhere_at(day: int) -> int:
    return (day + 1) * DAY + _FURTHEST_WEST + LATE


def monday_of(day: int) -> int:
    return day - (_FIRST_DATE + timedelta(day)).weekday()


def _zone(server: Server) -> ZoneInfo:
    return ZoneInfo(server.timezone or "UTC")
