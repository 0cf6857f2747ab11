"""Reading a time to come, in English or Japanese. What could mean two things is refused."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from bot.context import Refusal
from bot.i18n import N_
from engine.text import normalised
from storage.times import DAY, HOUR, MINUTE

FURTHEST = 30 * DAY
_UNITS = {
    **dict.fromkeys(("", "m", "min", "mins", "minute", "minutes", "分"), MINUTE),
    **dict.fromkeys(("h", "hour", "hours", "時間"), HOUR),
    **dict.fromkeys(("d", "day", "days", "日"), DAY),
}
_DAYS_AHEAD = {
    **dict.fromkeys(("today", "tonight", "今日", "本日", "きょう"), 0),
    **dict.fromkeys(("tomorrow", "明日", "あした", "あす"), 1),
    **dict.fromkeys(("明後日", "あさって"), 2),
}
_WORDS = parser.parserinfo()
# In order, each with its form as dateutil knows it.
_SPELLINGS = {
    r"\bnoon\b|正午": " 12:00",
    r"\b([ap])\.m\.?|(?<=\d)([ap])\.m\.?": r"\1\2m",
    r"(\d)\.(\d\d ?[ap]m)": r"\1:\2",
    r"時半": ":30",
    r"時 ?(\d)分": r":0\1",
    r"時 ?(\d\d)分": r":\1",
    r"時(?!間)": ":00",
    r"今夜|今晩": "今日 夜",
    r"(?:午前|朝)の? ?(\d|1[01])(:\d\d)": r" \1\2am",
    r"午後の? ?(\d|1[01])(:\d\d)|(?:夜|夕方)の? ?([4-9]|1[01])(:\d\d)": r" \1\2\3\4pm",
    r"(?:午後|夜|夕方)の? ?(1[3-9]|2\d)(:\d\d)": r" \1\2",
    r"\b(tue|wed|thu)(?:s|r|rs)\b": r"\1",
    **{
        rf"\(?{kanji}曜日?\)?|\({kanji}\)": f" {names[0].lower()} "
        for kanji, names in zip("月火水木金土日", _WORDS.WEEKDAYS, strict=True)
    },
    r"(\d)日": r"\1th ",
    **{
        rf"(?<!\d)0?{number}月": f" {names[0].lower()} "
        for number, names in enumerate(_WORDS.MONTHS, 1)
    },
    r"(?<=\d)t(?=\d)|\b(?:at|on|this|the|of)\b|[,、の年]|(?:から|に)$": " ",
}
_CLOCK = re.compile(r"(?<![\d:./+-])(\d\d?)(?:(?::\d\d){0,2} ?([ap]m)\b|(?::\d\d){1,2}(?![\d:]))")
# Only these shapes go to dateutil, which makes a date of almost anything.
_MONTH = "|".join(name.lower() for names in _WORDS.MONTHS for name in names)
_NTH = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th|)"
_DATE = re.compile(
    rf"{_NTH}(?<!\d)|(?:\d{{4}}[/-])?\d\d?/\d\d?|\d{{4}}-\d\d?-\d\d?|\d\d?[/.-]\d\d?[/.-]\d{{4}}"
    rf"|(?:\d{{4}} )?(?:{_MONTH}) {_NTH}|(?:(?:{_MONTH}) {_NTH}|{_NTH} (?:{_MONTH}))(?: \d{{4}})?"
)


_UNREADABLE = N_(
    "I could not read all of `start`. Give a time, with a day if you like, such as `20:00`, "
    "`tomorrow 20:00`, `friday 8pm` or `May 1 8pm`, or a wait, such as `30m` or `2h`."
)


def parse_start(typed: str, now: int, zone: str | None = None) -> int:
    """From a wait (`1h30m`), a Discord timestamp, a time with its UTC offset, or one in `zone`."""
    text = normalised(typed).lower()
    at = _anywhere(text.removeprefix("in ").removesuffix("後"), now)
    if at is None:
        at = _on_the_wall(text, now, zone)
    if not now < at <= now + FURTHEST:
        raise Refusal(
            "That time has passed, or is too far off. Give a `start` within the next {days} days.",
            days=FURTHEST // DAY,
        )
    return at


def _anywhere(text: str, now: int) -> int | None:
    """The forms that need no time zone."""
    parts = re.findall(r"([0-9]{1,4}) ?([^0-9 ]*) ?", text)
    if stamp := re.fullmatch(r"<t:([0-9]{1,12})(?::\w)?>", text):
        return int(stamp[1])
    if re.fullmatch(r"([0-9]{1,4} ?[^0-9 ]+ ?)+|[0-9]{1,3}", text) and all(
        unit in _UNITS for _, unit in parts
    ):
        return now + sum(int(count) * _UNITS[unit] for count, unit in parts)
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
        return int(moment.timestamp()) if moment.tzinfo else None
    return None


def _on_the_wall(text: str, now: int, zone: str | None) -> int:
    """The next time that a day and a time of day come round, or 0 if that is not soon."""
    in_utc = text.endswith(" utc")
    place: tzinfo = ZoneInfo(zone) if zone and not in_utc else UTC
    day, clock = _split(text.removesuffix(" utc"))
    here = datetime.fromtimestamp(now, place)
    moments = [datetime.combine(each, clock, place) for each in _days(day, here.date())]
    if not (zone or in_utc):
        raise Refusal(
            "Which time zone is that in? A manager can set this server's with `/server` and "
            "`timezone`. Until then, give `start` as a wait, such as `2h`, or like `20:00 UTC`."
        )
    for moment in moments:
        # The two differ for a time that daylight saving repeats or skips.
        readings = {int(moment.replace(fold=fold).timestamp()) for fold in (0, 1)}
        if max(readings) > now:
            if len(readings) > 1:
                raise Refusal(
                    "The clocks change then, so that time comes twice or not at all. Pick another "
                    "`start`."
                )
            return readings.pop()
    return 0


def _split(text: str) -> tuple[str, time]:
    """The words for the day, and the time of day."""
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    found = list(_CLOCK.finditer(text))
    if len(found) != 1 or (found[0][2] and int(found[0][1]) > 12):
        raise Refusal(_UNREADABLE)
    (written,) = found
    day = " ".join(_CLOCK.sub(" ", text).split())
    try:
        clock = parser.parse(written[0]).time()
    except ValueError:
        raise Refusal(_UNREADABLE) from None
    could_be_evening = not written[2] and len(written[1]) == 1 and clock.hour > 0
    if could_be_evening or (day == "tonight" and clock.hour <= 12):
        raise Refusal(
            "That could be morning or evening. Write `start` like `8am`, `8pm` or `20:00`."
        )
    return day, clock


def _days(text: str, today: date) -> list[date]:
    """The coming days that the words fit."""
    coming = [today + timedelta(days) for days in range(FURTHEST // DAY + 2)]
    if not text or text in _DAYS_AHEAD:
        return [coming[_DAYS_AHEAD[text]]] if text else coming
    # dateutil passes over a weekday that is not the date's, so that is checked here.
    words = text.split()
    weekdays = [_WORDS.weekday(word) for word in words if _WORDS.weekday(word) is not None]
    dated = " ".join(word for word in words if _WORDS.weekday(word) is None)
    if dated:
        if not _DATE.fullmatch(dated):
            raise Refusal(_UNREADABLE)
        parts = _date(dated)
        coming = [d for d in coming if all(getattr(d, key) == n for key, n in parts.items())]
    days = [each for each in coming if all(each.weekday() == weekday for weekday in weekdays)]
    if coming and not days:
        raise Refusal("That date is not on that day of the week. Give one or the other.")
    return days


def _date(text: str) -> dict[str, int]:
    """The year, month and day, as far as they are written."""
    readings = []
    for dayfirst in (False,) if re.match(r"\d{4}", text) else (False, True):
        with suppress(ValueError):
            # What differs between two defaults was left out.
            one, other = (
                parser.parse(text, default=default, dayfirst=dayfirst)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            )
            same = (k for k in ("year", "month", "day") if getattr(one, k) == getattr(other, k))
            readings.append({key: getattr(one, key) for key in same})
    if not readings or "day" not in readings[0]:
        raise Refusal(_UNREADABLE)
    if readings[0] != readings[-1]:
        raise Refusal(
            "That date could have its day or its month first. Write `start` like `May 1 8pm`."
        )
    return readings[0]
