"""Reading a time of day, once `spelling.plain` has been over the words."""

import re
from datetime import timedelta

from bot.tournaments.commands.times.spelling import has_weekday, unreadable

_TIME = r"(\d\d?)(?::([0-5]\d))?(?::([0-5]\d))?(?: ?([ap]m)\b)?"
# A time has minutes, or am or pm. It may be followed by the time at which things end.
_CLOCK = re.compile(
    rf"(?<![\d:./+-])(?=\d\d?(?::\d| ?[ap]m\b|-\d\d?(?::\d\d| ?[ap]m\b))){_TIME}"
    rf"(?: ?- ?{_TIME})?(?![\d:])"
)
_BARE = re.compile(r"(\D*?)(\d\d?)([0-5]\d)?(\D*)")
_PERIOD = re.compile(r"\b(?:morning|afternoon|night)\b")
# An end that is earlier on the clock is in the next day, if that is at most this many hours on.
_LONGEST_NIGHT = 5


def split(words: str, *, past_24: bool) -> tuple[str, list[timedelta]]:
    """The words for the day, and how long after that day's start the time could be.

    With `past_24`, the small hours may count on from the evening before, as in 金曜25時.
    """
    periods = set(_PERIOD.findall(words))
    periods -= {"afternoon"} if "night" in periods else set()
    words = " ".join(_PERIOD.sub(" ", words).split())
    found = list(_CLOCK.finditer(words))
    if len(found) > 1 or len(periods) > 1:
        raise unreadable()
    if found:
        day = _CLOCK.sub(" ", words)
        hour, minute, second, half, end, _minute, _second, end_half = found[0].groups()
        # `10:00` is written as on a 24-hour clock, and `8:00` is not.
        is_open = len(hour) == 1
        if end and not half and end_half and int(hour) <= 12 and not periods:
            is_open = True
            half = end_half if int(hour) % 12 <= int(end) % 12 else None
    else:
        (day, hour, minute), second, half, end = _bare(words), None, None, None
        is_open = not hour.startswith("0")
    hours = _hours(int(hour), half, next(iter(periods), None), is_open)
    latest = 29 if past_24 else 23 if int(minute or 0) else 24
    if not hours or int(hour) > latest or (end and not _is_an_end(int(hour), int(end))):
        raise unreadable()
    rest = timedelta(minutes=int(minute or 0), seconds=int(second or 0))
    return " ".join(day.split()), [timedelta(hours=each) + rest for each in hours]


def _bare(words: str) -> tuple[str, str, str | None]:
    """`21` or `830`, where it cannot be part of a date."""
    found = _BARE.fullmatch(words)
    if not found or "+" in words:
        raise unreadable()
    before, hour, minute, after = found.groups()
    day = f"{before} {after}"
    # `friday 23` may be the 23rd.
    if has_weekday(day) and not minute and int(hour) > 12:
        raise unreadable()
    return day, hour, minute


def _hours(hour: int, half: str | None, period: str | None, is_open: bool) -> list[int]:
    """It `is_open` if nothing in how it is written rules out the afternoon."""
    if half and hour > 12:
        return []
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    elif period == "night" and hour == 12:
        hour = 0
    elif hour < 12 and (period == "afternoon" or (period == "night" and hour > 3)):
        hour += 12
    match period:
        case "morning":
            return [hour] if hour < 12 else []
        case "afternoon":
            return [hour] if hour >= 12 else []
        case "night":
            # Friday's small hours are at its start to some, and at its end to others.
            return [hour, hour + 24] if hour < 6 else [hour] if hour > 12 else []
    return [hour, hour + 12] if is_open and not half and 0 < hour <= 12 else [hour]


def _is_an_end(start: int, end: int) -> bool:
    """`20:00-05:00` is more likely an offset from UTC."""
    return end < 30 and (start <= max(end, 12) or end + 24 - start <= _LONGEST_NIGHT)
