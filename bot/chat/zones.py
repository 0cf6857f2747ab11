"""Finding a time zone by any name that people have for it, and offering a list to pick from."""

import functools
import re
import zoneinfo
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from importlib import resources

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location, get_timezone_name
from discord.app_commands import Choice

from bot import i18n
from bot.chat import text
from bot.chat.client import Interaction
from bot.chat.inputs import MAX_SUGGESTIONS
from bot.chat.message import Option
from bot.context import Refusal
from bot.i18n import pgettext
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
# Everyday names of countries that Babel lists otherwise.
_NICKNAMES = {
    "US": ("us", "usa"),
    "GB": ("uk", "britain", "england", "scotland", "wales"),
    "AE": ("uae",),
    "TR": ("turkey",),
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+−-]) ?(\d\d?)(?::?([0-5]\d))?")
_MOST_NAMED = 5
_zone = functools.cache(zoneinfo.ZoneInfo)


def parse(typed: str, now: int) -> str | None:
    """Return the IANA name of the one zone that was typed. `none` is no zone."""
    if _folded(typed) in (NONE, _folded(pgettext("time zone", "None"))):
        return None
    names = named(typed, now)
    if not names:
        raise unknown()
    if len(names) > 1:
        raise Refusal(
            "That could mean several time zones, so nothing was changed. Pick one from the "
            "suggestions, such as:\n{zones}",
            zones=text.lines(*(f"- `{_label(name, now)}`" for name in names[:_MOST_NAMED])),
        )
    return names[0]


def unknown() -> Refusal:
    return Refusal(
        "I know no such time zone, so nothing was changed. Type your country, a large city near "
        "you, or something like `EST` or `UTC+9`."
    )


def is_known(name: str) -> bool:
    return name in _names()


def named(typed: str, now: int) -> list[str]:
    """List the zones that go by exactly this name or, for an offset, that have it now."""
    wanted, places = _folded(typed), _places_at(now)
    if written := _OFFSET.fullmatch(wanted):
        offset = timedelta(hours=int(written[2]), minutes=int(written[3] or 0))
        offset *= 1 if written[1] == "+" else -1
        return _distinct([name for name in places if _local(name, now).utcoffset() == offset])
    # A zone's own name or city comes before what it shares with others.
    own = [name for name in places if wanted in (_folded(name), _folded(name.split("/")[-1]))]
    by_name = own if any(name in _listed() or _folded(name) == wanted for name in own) else []
    return _distinct(by_name or [name for name, words in places.items() if wanted in words])


def search(typed: str, now: int) -> list[str]:
    """List the zones with that name, and then those with a name that contains it."""
    wanted, exact = _folded(typed), named(typed, now)
    if not wanted:
        return list(_COMMON)
    partial = [name for name, words in _places_at(now).items() if any(wanted in w for w in words)]
    return _distinct(exact + partial)[:MAX_SUGGESTIONS]


async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
    wanted, now = _folded(typed), interaction.client.ctx.now()
    choices = [Choice(name=_label(name, now), value=name) for name in search(typed, now)]
    if NONE.startswith(wanted) or _folded(pgettext("time zone", "None")).startswith(wanted):
        choices.insert(0, Choice(name=pgettext("time zone", "None"), value=NONE))
    return choices[:MAX_SUGGESTIONS]


def options(now: int, names: Sequence[str] = (), chosen: str | None = None) -> list[Option]:
    """Make a menu's options from these zones, or from the common ones, with the time in each."""
    names = names or _COMMON
    if chosen and chosen not in names:
        names = [chosen, *names]
    language = i18n.language.get()
    return [Option(_label(n, now), n, _city(n, language)) for n in names[:MAX_SUGGESTIONS]]


def _local(name: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, _zone(name))


def _label(name: str, now: int) -> str:
    return f"{name} · {_local(name, now):%H:%M}"


def _distinct(names: Sequence[str]) -> list[str]:
    """Keep the first name of each zone, since Asia/Kolkata and Asia/Calcutta are one answer."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(_canonical(name), name)
    return list(first.values())


def _city(name: str, language: str) -> str | None:
    if name == "UTC":
        return None
    locale = Locale.parse(language, sep="-")
    return get_timezone_location(_zone(name), locale, return_city=True)


@functools.cache
def _listed() -> tuple[str, ...]:
    """List the zones under today's names, without the old names that still work."""
    table = (resources.files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8")
    return tuple(line.split()[2] for line in table.splitlines() if not line.startswith("#"))


@functools.cache
def _names() -> tuple[str, ...]:
    """List every zone that may be chosen, with the likeliest first."""
    # Not EST, which has no daylight saving, nor Etc/GMT+9, which is nine hours *behind*.
    every = {n for n in zoneinfo.available_timezones() if "/" in n and not n.startswith("Etc/")}
    return tuple(dict.fromkeys((*_COMMON, *_listed(), *sorted(every))))


def _places_at(now: int) -> dict[str, set[str]]:
    return _places(i18n.language.get(), datetime.fromtimestamp(now, UTC).year)


@functools.cache
def _places(language: str, year: int) -> dict[str, set[str]]:
    """Map each zone to what people call it, in their language and in English."""
    locales = {Locale.parse(language, sep="-"), Locale("en")}
    places = {"UTC": {"utc"}}
    for name in _names()[1:]:
        zone, country = _zone(name), get_global("zone_territories").get(_canonical(name), "")
        seasons = (datetime(year, month, 15, tzinfo=zone).tzname() or "" for month in (1, 7))
        words = (
            *(name, name.split("/")[-1], _city(name, language)),
            *(locale.territories.get(country) for locale in locales),
            *(get_timezone_name(zone, locale=locale) for locale in locales),
            *_NICKNAMES.get(country, ()),
            *filter(str.isalpha, seasons),
        )
        places[name] = set(map(_folded, filter(None, words)))
    return places


def _canonical(name: str) -> str:
    return str(get_global("zone_aliases").get(name, name))


def _folded(name: str) -> str:
    """Fold a name for comparing, and drop the time that comes along with a pasted suggestion."""
    return normalised(name).partition("·")[0].strip().casefold().replace("_", " ")
