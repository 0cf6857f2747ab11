"""Reading a time to come. Discord does not tell a bot anyone's time zone."""

import re
from contextlib import suppress
from datetime import datetime

from bot.services.errors import Reason, Refusal
from engine.text import normalised
from storage.times import DAY, HOUR, MINUTE

FURTHEST = 30 * DAY
_UNITS = {
    **dict.fromkeys(("", "m", "min", "mins", "minute", "minutes", "分"), MINUTE),
    **dict.fromkeys(("h", "hour", "hours", "時間"), HOUR),
    **dict.fromkeys(("d", "day", "days", "日"), DAY),
}


def parse_start(typed: str, now: int) -> int:
    """From a wait (`1h30m`), a Discord timestamp, or a date and time with its UTC offset."""
    text, at = normalised(typed).lower().removeprefix("in ").removesuffix("後"), 0
    parts = re.findall(r"([0-9]{1,4}) ?([^0-9 ]*) ?", text)
    if stamp := re.fullmatch(r"<t:([0-9]{1,12})(?::\w)?>", text):
        at = int(stamp[1])
    elif re.fullmatch(r"([0-9]{1,4} ?[^0-9 ]+ ?)+|[0-9]{1,3}", text) and all(
        unit in _UNITS for _, unit in parts
    ):
        at = now + sum(int(count) * _UNITS[unit] for count, unit in parts)
    else:
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
            at = int(moment.timestamp()) if moment.tzinfo else 0
    if not now < at <= now + FURTHEST:
        raise Refusal(Reason.BAD_START, days=FURTHEST // DAY)
    return at
