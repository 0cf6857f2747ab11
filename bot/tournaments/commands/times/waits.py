"""Reading a wait, such as `1h30m`, `in 2 hrs` or `1時間半後`."""

import re

from bot.context import Refusal
from storage.times import DAY, HOUR, MINUTE

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "時間"), HOUR),
    **dict.fromkeys(("d", "day", "days", "日", "日間"), DAY),
    **dict.fromkeys(("w", "week", "weeks", "週間"), 7 * DAY),
}
_PART = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,2})?) ?([^0-9 ]+) ?")
# In order.
_SPELLINGS = {
    r"^(?:in |after |あと ?|今から ?)|(?:後|後に|後から| from now| later)$": "",
    r"\bhalf an hour\b": "30m",
    r"\ban?(?= (?:hour|day|week))": "1",
    r"(?<=時間)半|(?<=hour) and a half|(?<=hours) and a half": " 30m",
    r",| and ": " ",
    # Minutes may go without their unit: `30`, or `1h30`.
    r"^([0-9]{1,3})$|(?<=\dh)([0-5][0-9])$": r"\1\2m",
}


def read(words: str) -> int | None:
    """In seconds, or None if the words are no wait."""
    if (day := re.fullmatch("([0-9]{1,2})日", words)) and 0 < int(day[1]) <= 31:
        raise Refusal(
            "That could be a wait or a day of the month. Write `{n}日後` for the wait, or give the "
            "day a time, as in `{n}日 20時`.",
            n=int(day[1]),
        )
    for pattern, spelling in _SPELLINGS.items():
        words = " ".join(re.sub(pattern, spelling, words).split())
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(unit not in _UNITS for _count, unit in parts):
        return None
    return round(sum(float(count) * _UNITS[unit] for count, unit in parts) / MINUTE) * MINUTE


def could_be_an_hour(words: str) -> bool:
    """As `21`, `830` and `20h` could. `2h` is a wait, and so are the minutes of a few hours."""
    hour = r"0?[1-9]|1[0-9]|2[0-4]|[1-9][0-5][0-9]|(?:1[3-9]|2[0-3]) ?h(?:[0-5][0-9])?"
    return bool(re.fullmatch(hour, words)) and words not in ("120", "240")
