"""Players' and servers' settings."""

from babel import Locale

from bot.i18n import N_, _
from bot.services.games.starting import Pace
from bot.views import errors, text, variants
from bot.views.message import Note
from storage.people import Preferences
from storage.servers import Server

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
            _("Turn alerts: **{value}**", value=_switch(chosen.alerts)),
            _("By direct message: **{value}**", value=_switch(chosen.by_dm)),
            _(
                "Discord refused my last direct message, so alerts go to the game's channel. "
                "Allow direct messages from me, then set `dm` again."
            )
            if chosen.dm_refused
            else None,
            _("Blocked: {players}", players=text.listing(map(text.mention, blocked)))
            if blocked
            else None,
            _language(chosen.language),
            text.small(
                _(
                    "Change them with the options of `/settings`. A shared board has what each "
                    "of its players needs, and moves only if both allow it."
                )
            ),
        )
    )


def of_server(chosen: Server, lacking: list[str]) -> Note:
    return Note(
        text.lines(
            "### " + _("This server's settings"),
            _("Default game: **{value}**", value=variants.title(chosen.rules, chosen.fair)),
            _("Default clock: **{value}**", value=text.pace(*Pace.of(chosen.clock))),
            _("A thread for each game: **{value}**", value=_switch(chosen.threads)),
            _language(chosen.language),
            _("Time zone: **{value}**", value=text.escape(chosen.timezone or _("None"))),
            _(
                "Games stay in the channel until I have these permissions: {permissions}.",
                permissions=errors.permission_list(lacking),
            )
            if chosen.threads and lacking
            else None,
            text.small(_("Change them with the options of `/server`.")),
        )
    )


def _switch(on: bool) -> str:
    return _("On") if on else _("Off")


def _language(code: str | None) -> str:
    return _("Language: **{value}**", value=language_name(code) if code else _(AUTOMATIC))
