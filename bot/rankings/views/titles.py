"""Titles, past winners and a month's podiums."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby

from babel.dates import format_skeleton

from bot import i18n
from bot.chat import text
from bot.chat.message import Card, button, pager
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import _, ngettext
from bot.rankings.rules import months
from bot.rankings.rules.titles import Podiums, Roll, Title

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TITLES_SHOWN, _NAMES_SHOWN = 5, 3


def of_player(titles: list[Title]) -> str:
    more = len(titles) - _TITLES_SHOWN
    return text.lines(
        *(f"{_sign(title)} {_words(title)}" for title in titles[:_TITLES_SHOWN]),
        text.small(ngettext("and {n} more title", "and {n} more titles", more))
        if more > 0
        else None,
    )


def roll(found: Roll, variant: str, period: str) -> Card:
    rows = (
        text.lines(
            f"{_sign(title)} {_names(found.names, title.holders)}", text.small(_words(title))
        )
        for title in found.titles
    )
    return Card(
        [
            "### " + _("Past winners"),
            text.lines(*rows) or _("Nobody has won a month or a tournament here yet."),
            pager(found.number, found.pages, "past_winners", variant, period),
            [button(_("Leaderboard"), "leaderboard", variant, period, 0)],
        ]
    )


def podiums(found: Podiums) -> Card:
    blocks = []
    for variant, placings in found.by_variant.items():
        rows = [text.bold(variants.variant_name(variant))]
        for (place, points), sharing in groupby(placings, lambda each: (each.place, each.points)):
            names = _names(found.names, [each.user_id for each in sharing])
            rows.append(text.dotted(f"{_MEDALS[place]} {names}", phrases.points(points)))
        blocks.append(text.lines(*rows))
    return Card(
        [
            # Translators: {month} is such as "May 2026", in the nominative, so it may go after a
            # colon.
            "### " + _("Winners of {month}", month=_month(months.start(found.month))),
            *blocks,
            text.small(_("A new month has begun. A rated win is 1 point, and a draw ½.")),
            [
                button(_("Play a friend"), "panel", "game"),
                button(_("Past winners"), "past_winners", "", "all", 0),
            ],
        ]
    )


def _sign(title: Title) -> str:
    return "🏆" if title.is_tournament else _MEDALS[1]


def _words(title: Title) -> str:
    variant = variants.variant_name(title.variant)
    if title.is_tournament:
        # Translators: A title on a profile, for any gender. {name} is the tournament's name.
        won = _("Won {name}", name=text.escape(title.name)) if title.name else _("Won a tournament")
        return text.dotted(won, variant, text.day(title.at))
    # Translators: A title, for any gender. {variant} is a game's name. {month} is such as "May
    # 2026", in the nominative, so it may go in brackets.
    return _("{variant} champion of {month}", variant=variant, month=_month(title.at))


def _names(names: Mapping[int, str], user_ids: Sequence[int]) -> str:
    return text.some_names(names, user_ids[:_NAMES_SHOWN], len(user_ids))


def _month(at: int) -> str:
    return format_skeleton("yMMMM", datetime.fromtimestamp(at, UTC), locale=i18n.locale())
