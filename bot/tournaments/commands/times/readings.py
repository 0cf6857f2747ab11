"""All the times that some words could mean."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton, format_timedelta

from bot import i18n
from bot.chat import text
from bot.context import Refusal
from bot.i18n import _
from bot.tournaments.commands.times import days, hours, spelling, waits, zones
from storage.times import DAY, HOUR, MINUTE


@dataclass(frozen=True, slots=True)
class Reading:
    at: int
    place: tzinfo
    # In seconds, if it was given as one.
    wait: int | None = None
    is_weekly: bool = False
    # Neither the words nor the server name a zone, so UTC stands in.
    needs_zone: bool = False

    @property
    def value(self) -> str:
        """Return what is sent when it is picked. A wait counts from then."""
        if self.wait:
            return f"in {self.wait // MINUTE}m"
        return f"{'weekly ' * self.is_weekly}<t:{self.at}:F>"

    def in_words(self) -> str:
        """Write it so that it is read back as this and nothing else."""
        if not spelling.knows_the_language():
            return self._in_digits()
        if self.wait:
            parts = (self.wait // DAY * DAY, self.wait % DAY // HOUR * HOUR, self.wait % HOUR)
            # Translators: {time} is a length of time, such as "2 hours".
            return _("in {time}", time=" ".join(map(text.duration, filter(None, parts))))
        # Translators: {time} is the date and time of the first in a weekly series.
        return _("weekly from {time}", time=self._date()) if self.is_weekly else self._date()

    def label(self, now: int) -> str:
        locale = i18n.locale()
        ahead = format_timedelta(self.at - now, threshold=2, add_direction=True, locale=locale)
        if not spelling.knows_the_language():
            day = datetime.fromtimestamp(self.at, self.place).date()
            return text.dotted(self.in_words(), format_skeleton("MMMEd", day, locale=locale), ahead)
        return text.dotted(self.in_words(), self._date() if self.wait else ahead)

    def _in_digits(self) -> str:
        if self.wait:
            return f"{self.wait // MINUTE} min"
        moment = datetime.fromtimestamp(self.at, self.place)
        # Whoever asked for a weekly time did so in English or Japanese.
        weekly = f"every {spelling.WORDS.WEEKDAYS[moment.weekday()][0]} " * self.is_weekly
        return f"{weekly}{moment:%Y-%m-%d %H:%M} {self.place}"

    def _date(self) -> str:
        moment = datetime.fromtimestamp(self.at, self.place)
        day = format_skeleton("yMMMEd", moment.date(), locale=i18n.locale())
        return f"{day} {moment:%H:%M} {self.place}"


def readings(typed: str, now: int, zone: str | None) -> list[Reading]:
    """List the times to come that the words could mean, the earliest first."""
    words, is_weekly = spelling.without_repeats(typed)
    if spelling.has_false_friend(words):
        raise spelling.unreadable()
    home = ZoneInfo(zone) if zone else UTC
    found: list[Reading] = []
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::\w)?>", words):
        found.append(Reading(int(stamp[1]), home))
    elif not is_weekly and (wait := waits.read(words)) is not None:
        found.append(Reading(now + wait, home, wait))
        if waits.could_be_an_hour(words):
            found += _on_the_wall(words, now, zone)
    elif moment := _with_offset(words):
        found.append(Reading(int(moment.timestamp()), moment.tzinfo or UTC))
        if re.fullmatch(r"\S+ \d\d:\d\d-\d\d(:\d\d)?", words):
            # `2026-01-02 08:00-10:00` may be two hours, or a morning in Hawaii.
            with suppress(Refusal):
                found += _on_the_wall(words, now, zone)
    else:
        found += _on_the_wall(words, now, zone, is_weekly)
    by_time = {each.at: replace(each, is_weekly=is_weekly) for each in reversed(found)}
    return [by_time[at] for at in sorted(by_time) if at > now]


def _with_offset(words: str) -> datetime | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(words.upper().replace(" UTC", "Z"))
        if (offset := moment.utcoffset()) is not None and zones.is_offset(offset):
            return moment
    return None


def _on_the_wall(words: str, now: int, zone: str | None, is_weekly: bool = False) -> list[Reading]:
    is_japanese = spelling.is_japanese(words)
    words, named = zones.split(words, zone, now)
    day, times = hours.split(spelling.plain(words), past_24=is_japanese)
    # `every 8pm` and `every 5th 8pm` are not once a week.
    if is_weekly and not spelling.has_weekday(day):
        raise spelling.unreadable()
    # English is written both ways, and Japanese month first.
    day_first = False if is_japanese else {"en": None, "ja": False}.get(i18n.language.get(), True)
    return [
        Reading(at, place, needs_zone=not (named or zone))
        for place in named or [ZoneInfo(zone) if zone else UTC]
        for dates in days.read(day, datetime.fromtimestamp(now, place).date(), day_first)
        for since_midnight in times
        if (at := _next(dates, since_midnight, place, now))
    ]


def _next(dates: list[date], since_midnight: timedelta, place: tzinfo, now: int) -> int | None:
    for day in dates:
        moment = datetime.combine(day, time(), place) + since_midnight
        # The two differ for a time that daylight saving repeats or skips.
        stamps = {int(moment.replace(fold=fold).timestamp()) for fold in (0, 1)}
        if max(stamps) > now:
            if len(stamps) > 1:
                raise Refusal(
                    "The clocks change then, so that time comes twice or not at all. Pick another "
                    "`start`."
                )
            return stamps.pop()
    return None
