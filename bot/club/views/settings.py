"""A server's settings, each with whatever keeps it from working."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import permissions, text
from bot.chat.message import Note, button
from bot.club.rules.mornings import Schedule
from bot.games.rules import variants
from bot.games.rules.variants import TimeControl
from bot.games.views import phrases
from bot.i18n import N_, _, pgettext
from storage.servers import Server

_OBSTACLES = {
    "gone": N_("That role has been deleted. Name another."),
    "fixed": N_("That role can't be given or taken. Make a new role, and name that."),
    "powerful": N_("That role has gained moderation powers, so I give it to nobody."),
    "no permission": N_("To give it, I need the **Manage Roles** permission."),
    "too high": N_("To give it, I need my own role to be above it in the server's list of roles."),
}


@dataclass(frozen=True, slots=True)
class Needs:
    """Permissions that are missing. `invite` is set where the bot itself is."""

    threads: Sequence[str] = ()
    channel: Sequence[str] = ()
    champion: str | None = None
    invite: str | None = None


def settings(schedule: Schedule, needs: Needs) -> Note:
    chosen = schedule.server
    role_id = chosen.champion_role_id
    zone = chosen.timezone or pgettext("time zone", "None")
    return Note(
        text.lines(
            "### " + _("This server's settings"),
            needs.invite and _warning(permissions.not_in_server(needs.invite)),
            _("Default game: **{value}**", value=variants.title(chosen.rules, chosen.fair)),
            _(
                "Default clock: **{value}**",
                value=phrases.time_control(*TimeControl.of(chosen.clock)),
            ),
            _("A thread for each game: **{value}**", value=text.switch(chosen.threads)),
            _lacking(
                N_("Games stay in the channel until I have these permissions: {permissions}."),
                needs.threads,
            ),
            text.language(chosen.language),
            _("Time zone: **{value}**", value=text.escape(zone)),
            _("Morning post: **{value}**", value=_morning_post(schedule)),
            "### " + _("The club"),
            _club(chosen, needs),
            _(
                "Champion's role: **{value}**",
                value=text.role(role_id) if role_id else pgettext("role", "None"),
            ),
            needs.champion and _warning(_(_OBSTACLES[needs.champion])),
            _(
                "Tournament organisers: **{value}**",
                value=text.organisers(chosen.organiser_role_id),
            ),
            text.small(_("Change them with the options of `/server`.")),
        )
    )


def confirm_champion(role_id: int) -> Note:
    said = _(
        "{role} is not the champion's role yet. It may open private channels, and I cannot check "
        "those that are hidden from me. Use it only if any winner may have all that it gives.",
        role=text.role(role_id),
    )
    use = button(_("Use this role"), "champion_role", role_id)
    return Note(_warning(said), [use, button(_("Cancel"), "dismiss")])


def _morning_post(schedule: Schedule) -> str:
    if schedule.channel_id:
        return text.channel(schedule.channel_id)
    return _("Off") if schedule.is_stopped else _("Any player may switch it on")


def _club(chosen: Server, needs: Needs) -> str:
    channel_id = chosen.channel_id
    return text.lines(
        _(
            "Channel: **{value}**",
            value=text.channel(channel_id) if channel_id else pgettext("channel", "None"),
        ),
        _lacking(N_("There I need these permissions: {permissions}."), needs.channel),
        # Translators: That is, the two settings below. `channel` is an option of `/server`.
        None if channel_id else text.small(_("The next two begin once you name a `channel`.")),
        # Translators: {value} is On or Off.
        _("Monthly winners: **{value}**", value=text.switch(chosen.monthly)),
        _("Games only in that channel: **{value}**", value=text.switch(chosen.keep_games)),
    )


def _lacking(sentence: str, names: Sequence[str]) -> str | None:
    return _warning(_(sentence, permissions=permissions.listed(names))) if names else None


def _warning(said: str) -> str:
    return f"⚠️ {said}"
