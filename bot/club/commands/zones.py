"""Reading a time zone, and suggesting one."""

import functools
import zoneinfo
from datetime import datetime

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location
from discord.app_commands import Choice

from bot import i18n
from bot.chat.client import Interaction
from bot.chat.inputs import MAX_SUGGESTIONS
from bot.chat.message import Option
from bot.context import Refusal
from bot.i18n import _
from engine.text import normalised

NONE = "none"
# Offered in a menu, and before anything is typed.
_COMMON = (
    "UTC",
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "America/Denver",
    "America/Mexico_City",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Africa/Accra",
    "Africa/Lagos",
    "Africa/Nairobi",
    "Europe/Istanbul",
    "Asia/Dubai",
    "Asia/Almaty",
    "Asia/Kolkata",
    "Asia/Colombo",
    "Asia/Jakarta",
    "Asia/Kuala_Lumpur",
    "Asia/Manila",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
)


def parse(typed: str) -> str | None:
    """Return the IANA name of the zone or city that was typed. `none` is no zone."""
    wanted = _folded(typed)
    if wanted in (NONE, _folded(_("None"))):
        return None
    places = _places(i18n.language.get())
    found = [name for name in places if _folded(name) == wanted]
    found = found or [name for name, words in places.items() if wanted in words]
    # Old and new names of one zone, such as Asia/Calcutta and Asia/Kolkata, are one answer.
    if len({_canonical(name) for name in found}) != 1:
        raise Refusal(
            "That does not name one time zone, so nothing was changed. Type a large city near "
            "you, such as `Tokyo` or `New York`, and pick from the suggestions."
        )
    return min(found, key=lambda name: not _folded(name).endswith(wanted))


async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
    wanted, places = _folded(typed), _places(i18n.language.get())
    found = [name for name, words in places.items() if any(wanted in word for word in words)]
    found.sort(key=lambda name: (wanted not in places[name], name not in _COMMON))
    now = interaction.client.ctx.now()
    choices = [
        Choice(name=_label(name, now), value=name)
        for name in (found[:MAX_SUGGESTIONS] if wanted else _COMMON)
    ]
    if wanted in NONE or wanted in _folded(_("None")):
        choices.insert(0, Choice(name=_("None"), value=NONE))
    return choices[:MAX_SUGGESTIONS]


def common(now: int) -> list[Option]:
    return [Option(_label(name, now), name, _city(name, i18n.language.get())) for name in _COMMON]


def _label(name: str, now: int) -> str:
    return f"{name} · {datetime.fromtimestamp(now, zoneinfo.ZoneInfo(name)):%H:%M}"


def _city(name: str, language: str) -> str | None:
    if name == "UTC":
        return None
    locale = Locale.parse(language, sep="-")
    return get_timezone_location(zoneinfo.ZoneInfo(name), locale, return_city=True)


@functools.cache
def _places(language: str) -> dict[str, tuple[str, ...]]:
    """Each zone with what people call it: its name, its city, and its country."""
    # Not EST, which has no daylight saving, nor Etc/GMT+9, which is nine hours *behind*.
    names = (n for n in zoneinfo.available_timezones() if "/" in n and not n.startswith("Etc/"))
    locale = Locale.parse(language, sep="-")
    places: dict[str, tuple[str, ...]] = {"UTC": ("utc",)}
    for name in sorted(names):
        city = _city(name, language)
        country = locale.territories.get(get_global("zone_territories").get(_canonical(name)), "")
        places[name] = tuple(map(_folded, filter(None, (name, name.split("/")[-1], city, country))))
    return places


def _canonical(name: str) -> str:
    return str(get_global("zone_aliases").get(name, name))


def _folded(text: str) -> str:
    """Fold a name for comparing, and drop the time that comes along with a pasted suggestion."""
    return normalised(text).partition("·")[0].strip().casefold().replace("_", " ")
