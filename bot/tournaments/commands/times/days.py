"""Reading a day, once `spelling.plain` has been over the words."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil import parser

from bot.context import Refusal
from bot.tournaments.commands.times.spelling import WORDS, unreadable

_DAYS_AHEAD = {"today": 0, "tomorrow": 1} | {f"+{n}": n for n in range(100)}
# Only these shapes go to dateutil, which makes a date of almost anything.
_MONTH = "|".join(name.lower() for names in WORDS.MONTHS for name in names)
_NTH = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th|)"
_DATE = re.compile(
    rf"{_NTH}(?<!\d)|(?:\d{{4}}[/-])?\d\d?/\d\d?|\d{{4}}-\d\d?-\d\d?|\d\d?[/.-]\d\d?[/.-]\d{{4}}"
    rf"|(?:\d{{4}} )?(?:{_MONTH}) {_NTH}|(?:(?:{_MONTH}) {_NTH}|{_NTH} (?:{_MONTH}))(?: \d{{4}})?"
)


def read(words: str, today: date, day_first: bool | None) -> list[list[date]]:
    """List the next days that fit each way to take the words. None allows either order."""
    weekdays = [WORDS.weekday(word) for word in words.split() if WORDS.weekday(word) is not None]
    rest = " ".join(word for word in words.split() if WORDS.weekday(word) is None)
    if len(weekdays) > 1:
        raise unreadable()
    # From yesterday, whose night may not be over.
    coming = [today + timedelta(days) for days in range(-1, 368)]
    if not rest:
        ways = [coming[:9]]
    elif rest in _DAYS_AHEAD:
        ways = [[today + timedelta(_DAYS_AHEAD[rest])]]
    elif rest == "next" and weekdays:
        # The first one to come, or the one after it.
        ways = [coming[2:9]] if today.weekday() in weekdays else [coming[2:9], coming[9:16]]
    elif rest == "next-week" and weekdays:
        # A week begins on Monday, or on Sunday.
        ways = [coming[8 - gone :][:7] for gone in (today.weekday(), today.isoweekday() % 7)]
    else:
        ways = [_dated(parts, coming[1:]) for parts in _dates(rest, day_first)]
    # dateutil passes over a weekday that is not the date's, so that is checked here.
    fitting = [[day for day in way if day.weekday() in weekdays or not weekdays] for way in ways]
    if any(ways) and not any(fitting):
        raise Refusal("That date is not on that day of the week. Give one or the other.")
    return fitting


def _dated(parts: dict[str, int], coming: list[date]) -> list[date]:
    """Return the first day that fits, and if that is today, the next too."""
    days = [day for day in coming if all(getattr(day, key) == n for key, n in parts.items())]
    return days[: 2 if coming[0] in days else 1]


def _dates(words: str, day_first: bool | None) -> list[dict[str, int]]:
    """Read the year, month and day, as far as they are written."""
    found = []
    orders = (False,) if re.match(r"\d{4}", words) else (False, True)
    for dayfirst in orders if _DATE.fullmatch(words) else ():
        with suppress(ValueError):
            # What differs between two defaults was left out.
            one, other = (
                parser.parse(words, default=default, dayfirst=dayfirst)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            )
            same = (k for k in ("year", "month", "day") if getattr(one, k) == getattr(other, k))
            found.append({key: getattr(one, key) for key in same})
    if not found or "day" not in found[0]:
        raise unreadable()
    if day_first is None:
        return found
    return found[-1:] if day_first else found[:1]
