"""Small pieces of text that many views share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from bot import i18n
from bot.i18n import _, ngettext
from storage.games import COMPUTER
from storage.messages import LiveMessage
from storage.servers import NO_SERVER
from storage.times import DAY, HOUR, MINUTE

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]")
_JOINER = "\u200d"


def tidy(text: str) -> str:
    """Someone's own text on one line, without controls that could reorder its neighbours."""
    kept = (
        char
        for char in " ".join(text.split())
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf")
    )
    return "".join(kept).strip() or "?"


def escape(text: str) -> str:
    """Someone's own text, made to show as they typed it: no markdown, links or mentions."""
    shown = _MARKUP.sub(r"\\\g<0>", tidy(text)).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in shown):
        # Isolated, or a right-to-left name would pull the score beside it to its other end.
        return f"\u2068{shown}\u2069"
    return shown


def bare_name(names: Mapping[int, str], user_id: int) -> str:
    """For places without markdown: labels, suggestions and alt text."""
    if user_id == COMPUTER:
        # Translators: The computer's name as a player.
        return _("Computer")
    # Translators: Stands for the name of someone who erased their data.
    return tidy(names[user_id]) if user_id in names else _("Former player")


def bold(text: str) -> str:
    return f"**{text}**"


def name(names: Mapping[int, str], user_id: int) -> str:
    return bold(escape(bare_name(names, user_id)))


def some_names(names: Mapping[int, str], shown: Sequence[int], total: int) -> str:
    listed = listing(name(names, user_id) for user_id in shown)
    more = total - len(shown)
    return (
        # Translators: {players} is a list of names, and {n} counts the other people.
        ngettext("{players} and {n} more", "{players} and {n} more", more, players=listed)
        if more
        else listed
    )


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def organisers(role_id: int | None) -> str:
    if role_id is None:
        return _("Everyone")
    # Translators: {role} is a Discord role. Managers are those who may manage the server.
    return _("Managers and {role}", role=role(role_id)) if role_id else _("Managers only")


def signed(n: int) -> str:
    return f"{n:+d}".replace("-", "−") if n else "0"


def listing(items: Iterable[str]) -> str:
    """Join items as the language does. English goes without its "and", to keep lines short."""
    is_english = i18n.language.get() == i18n.SOURCE_LANGUAGE
    style = "standard-narrow" if is_english else "standard"
    # Babel has the narrow style, but its annotation leaves it out.
    return format_list(list(items), style, i18n.locale())  # type: ignore[arg-type]


def number(value: float, decimals: int = 0) -> str:
    """Write a quantity with the language's own decimal mark and grouping."""
    pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
    return format_decimal(value, pattern, i18n.locale())


def percent(share: float) -> str:
    return format_percent(share, locale=i18n.locale())


def lines(*items: str | None) -> str:
    return "\n".join(filter(None, items))


def sentences(*items: str | None) -> str:
    """Japanese puts no space after its full stop."""
    return " ".join(filter(None, items)).replace("。 ", "。")


def dotted(*items: str | None) -> str:
    return " · ".join(filter(None, items))


def small(text: str) -> str:
    return f"-# {text}"


def relative(at: int) -> str:
    return f"<t:{at}:R>"


def moment(at: int) -> str:
    return f"<t:{at}:F>"


def time_of_day(at: int) -> str:
    return f"<t:{at}:t>"


def day(at: int) -> str:
    return f"<t:{at}:d>"


def duration(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("{n} day", "{n} days", seconds // DAY)
    if seconds % HOUR == 0:
        return ngettext("{n} hour", "{n} hours", seconds // HOUR)
    return ngettext("{n} minute", "{n} minutes", seconds // MINUTE)


def link(message: LiveMessage) -> str:
    guild = "@me" if message.guild_id == NO_SERVER else message.guild_id
    message_id = "" if message.place.is_private else message.message_id or ""
    return f"https://discord.com/channels/{guild}/{message.channel_id}/{message_id}".rstrip("/")


def labelled(label: str, url: str) -> str:
    return f"[{label}]({url})"


def switch(on: bool) -> str:
    # Translators: The state of a setting, as is Off.
    return _("On") if on else _("Off")


def language(code: str | None) -> str:
    return _("Language: **{value}**", value=i18n.language_name(code) if code else _("Automatic"))


def date(day: int) -> str:
    """Write a day so that it is the same for everyone, as a Discord timestamp would not be."""
    return format_skeleton("MMMd", datetime.fromtimestamp(day * DAY, UTC), locale=i18n.locale())
