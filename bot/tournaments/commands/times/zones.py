"""Reading the time zone that is named beside a time: `EST`, `PT`, `UTC+9` or `Asia/Tokyo`."""

import functools
import re
import zoneinfo
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.tournaments.commands.times.spelling import unreadable

_NAMES = {
    **dict.fromkeys(("et", "eastern"), "America/New_York"),
    **dict.fromkeys(("ct", "central"), "America/Chicago"),
    **dict.fromkeys(("mt", "mountain"), "America/Denver"),
    **dict.fromkeys(("pt", "pacific"), "America/Los_Angeles"),
    "uk": "Europe/London",
    "日本時間": "Asia/Tokyo",
}
# The zones whose abbreviations are known in any server. The abbreviations are tzdata's.
_ABBREVIATED = (
    *dict.fromkeys(_NAMES.values()),
    *("America/Anchorage", "Pacific/Honolulu", "Europe/Berlin", "Europe/Athens", "Europe/Moscow"),
    *("Africa/Lagos", "Africa/Nairobi", "Africa/Johannesburg", "Asia/Jerusalem", "Asia/Karachi"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Shanghai", "Asia/Hong_Kong", "Asia/Seoul"),
    *("Australia/Perth", "Australia/Adelaide", "Australia/Sydney", "Pacific/Auckland"),
)
_OFFSET = re.compile(r"(?:(?<![a-z/])(?:utc|gmt) ?|(?<=[\d m])(?=\+))([+-])(\d\d?):?([0-5]\d)?\b")
_WORD = re.compile(r"([a-z]+(?:/[a-z_-]+)+|[a-z]+|日本時間)(?: time\b)?")


def split(words: str, own: str | None, now: int) -> tuple[str, list[tzinfo]]:
    """The other words, and what the zone among them could be. `own` is the server's."""
    if found := _OFFSET.search(words):
        offset = int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        if not is_offset(offset):
            raise unreadable()
        return _without(found), [timezone(offset)]
    for found in _WORD.finditer(words):
        if places := _named(found[1], own, datetime.fromtimestamp(now, UTC).year):
            return _without(found), places
    return words, []


def is_offset(offset: timedelta) -> bool:
    """Whether any place on earth is that far from UTC."""
    return timedelta(hours=-12) <= offset <= timedelta(hours=14)


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}".strip()


def _named(word: str, own: str | None, year: int) -> list[tzinfo]:
    if word in ("utc", "z"):
        return [UTC]
    if name := _NAMES.get(word) or ("/" in word and _by_lower_case().get(word)):
        return [ZoneInfo(name)]
    # CST is Chicago's in a server there, and China's in a server there.
    for names in ([own] if own else [], _ABBREVIATED):
        # In summer, EST is said both for New York's time and for UTC-5.
        places: list[tzinfo] = [
            place
            for name in names
            if word in (offsets := _abbreviations(name, year))
            for place in (ZoneInfo(name), timezone(offsets[word]))
        ]
        if places:
            return places
    return []


@functools.cache
def _abbreviations(name: str, year: int) -> dict[str, timedelta]:
    seasons = (datetime(year, month, 15, tzinfo=ZoneInfo(name)) for month in (1, 7))
    return {f"{each:%Z}".lower(): each.utcoffset() or timedelta() for each in seasons}


@functools.cache
def _by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones()}
