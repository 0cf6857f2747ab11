"""A player's settings."""

from babel import Locale

from bot.i18n import N_, _
from bot.views import text
from bot.views.message import Note
from storage.people import Preferences

STYLES = {"animated": N_("Animated"), "still": N_("Still"), "text": N_("Text")}
AUTOMATIC = N_("Automatic")


def language_name(code: str) -> str:
    """A language's own name for itself, which its speakers can find in any menu."""
    return Locale.parse(code, sep="-").get_display_name() or code


def of_player(chosen: Preferences, blocked: list[int]) -> Note:
    return Note(
        text.lines(
            "### " + _("Your settings"),
            _("Boards: **{value}**", value=_(STYLES[chosen.boards])),
            _("Turn alerts: **{value}**", value=switch(chosen.alerts)),
            _("By direct message: **{value}**", value=switch(chosen.by_dm)),
            _(
                "Discord refused my last direct message, so alerts go to the game's channel. "
                "Allow direct messages from me, then set `dm` again."
            )
            if chosen.dm_refused
            else None,
            _("Blocked: {players}", players=text.listing(map(text.mention, blocked)))
            if blocked
            else None,
            language(chosen.language),
            text.small(
                _(
                    "Change them with the options of `/settings`. A shared board is animated "
                    "only if both players want that."
                )
            ),
        )
    )


def switch(on: bool) -> str:
    return _("On") if on else _("Off")


def language(code: str | None) -> str:
    return _("Language: **{value}**", value=language_name(code) if code else _(AUTOMATIC))
