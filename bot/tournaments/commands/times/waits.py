"""Reading a wait, such as `1h30m`, `in 2 hrs` or `1時間半後`."""

import re

from bot.context import Refusal
from bot.tournaments.commands.times.spelling import knows_the_language
from storage.times import DAY, HOUR, MINUTE

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "時間"), HOUR),
    **dict.fromkeys(("d", "day", "days", "日", "日間"), DAY),
    **dict.fromkeys(("w", "week", "weeks", "週間"), 7 * DAY),
}
_PART = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,2})?) ?([^0-9 ]+) ?")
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
    """Return a wait in seconds, or None if the words are no wait."""
    if (day := re.fullmatch("([0-9]{1,2})日", words)) and 0 < int(day[1]) <= 31:
        # Translators: This answers someone who typed Japanese. Keep the examples as they are.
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
    """Say whether a wait may be a time of day, as `21`, `830` and `20h` may, and `2h` may not."""
    hour = r"0?[1-9]|1[0-9]|2[0-4]|[1-9][0-5][0-9]|(?:1[3-9]|2[0-3]) ?h(?:[0-5][0-9])?"
    if not knows_the_language():
        # In French and Spanish, `9h`, `20.30 h` and `20 hrs` are times of day.
        hour += r"|(?:0[0-9]?|[6-9]|1[0-9]|2[0-4])(?:\.[0-5][0-9])? ?h(?:rs?|[0-5][0-9])?"
    return bool(re.fullmatch(hour, words)) and words not in ("120", "240")
