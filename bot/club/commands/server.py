"""/server."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot import i18n
from bot.chat import inputs, permissions, places, replies, text, zones
from bot.chat.client import Interaction
from bot.chat.message import Note
from bot.chat.tree import on_press, slash
from bot.club.jobs import roles
from bot.club.rules import mornings, settings
from bot.club.views import settings as views
from bot.context import Refusal
from bot.games.commands import options
from bot.games.rules import variants
from bot.i18n import N_, _
from engine.text import normalised
from storage.servers import MANAGERS_ONLY, Server

_CLEARABLE = {
    "channel": (N_("The club's channel"), "channel_id"),
    "timezone": (N_("The time zone"), "timezone"),
    "champion": (N_("The champion's role"), "champion_role_id"),
}


def _organiser_choices(interaction: Interaction) -> dict[str, tuple[str, int | None]]:
    """By the option's value: a label, and what is stored."""
    own = reversed(interaction.guild.roles) if interaction.guild else ()
    return {
        "everyone": (_("Everyone"), None),
        "managers": (_("Managers only"), MANAGERS_ONLY),
        **{
            str(role.id): (f"@{text.tidy(role.name)}"[:100], role.id)
            for role in own
            if not (role.is_default() or role.is_bot_managed())
        },
    }


async def _suggest_organisers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [
        Choice(name=label, value=value)
        for value, (label, _stored) in _organiser_choices(interaction).items()
        if _folded(typed) in _folded(label)
    ][: inputs.MAX_SUGGESTIONS]


@slash(N_("See or change this server's defaults, and set up its club"))
@inputs.in_servers
@app_commands.default_permissions(manage_guild=True)
@app_commands.rename(use_threads="threads")
@app_commands.describe(
    variant=N_("The game that a challenge is for unless it names another"),
    clock=N_("The clock unless a challenge names another"),
    use_threads=N_("Whether each game gets its own thread"),
    language=N_("The language of shared messages (Automatic: that of whoever began the game)"),
    channel=N_("The club's channel, for its panel, the morning post and each month's winners"),
    timezone=N_("The time zone of this server's events: type a city (None clears it)"),
    daily=N_("Whether this server may have a morning post (default: yes)"),
    monthly=N_("Whether to post each month's winners in the club's channel (default: yes)"),
    only_there=N_("Whether games are kept to the club's channel (default: no)"),
    champion=N_("A role for whoever won last month in the default game"),
    organisers=N_("Who may create tournaments (default: everyone)"),
    clear=N_("A setting to clear"),
)
@app_commands.autocomplete(variant=options.to_play)
@app_commands.choices(language=inputs.LANGUAGES)
@app_commands.choices(clear=inputs.choices((k, label) for k, (label, _f) in _CLEARABLE.items()))
@app_commands.choices(clock=options.CLOCKS)
@app_commands.autocomplete(timezone=zones.suggest, organisers=_suggest_organisers)
async def server(
    interaction: Interaction,
    variant: str | None = None,
    clock: int | None = None,
    use_threads: bool | None = None,
    language: str | None = None,
    channel: discord.TextChannel | None = None,
    timezone: str | None = None,
    daily: bool | None = None,
    monthly: bool | None = None,
    only_there: bool | None = None,
    champion: discord.Role | None = None,
    organisers: str | None = None,
    clear: str | None = None,
) -> None:
    who = inputs.manager(interaction)
    await replies.think(interaction, private=True)
    changes: dict[str, Any] = inputs.given(
        clock=clock,
        threads=use_threads,
        language=language,
        daily=daily,
        monthly=monthly,
        keep_games=only_there,
    )
    if variant:
        changes |= variants.compose(variant)._asdict() | {"chose_game": True}
    if channel:
        changes |= {"channel_id": channel.id, "founder_language": who.language}
    if timezone is not None:
        changes["timezone"] = zones.parse(timezone, interaction.client.ctx.now())
    if champion:
        changes["champion_role_id"] = _fit_for_a_champion(interaction, champion).id
    if organisers is not None:
        changes["organiser_role_id"] = _read_organisers(interaction, organisers)
    if clear and changes.setdefault(_CLEARABLE[clear][1], None) is not None:
        # Translators: {option} is the name of one of the command's options.
        raise Refusal(
            "You both set and cleared `{option}`, so nothing was changed. Choose one.",
            option=i18n.command_name(clear),
        )
    unconfirmed = (
        changes.pop("champion_role_id") if champion and roles.may_open_channels(champion) else None
    )
    await settings.change(interaction.client.ctx, who.guild_id, **changes)
    await replies.send(interaction, await _settings(interaction, who.guild_id), private=True)
    if unconfirmed:
        await replies.send(interaction, views.confirm_champion(unconfirmed), private=True)


@on_press("champion_role")
async def confirm_champion(press: Interaction, role_id: int) -> None:
    who, role = inputs.manager(press), press.guild.get_role(role_id) if press.guild else None
    if role is None:
        raise Refusal("That role has been deleted. Name another.")
    _fit_for_a_champion(press, role)
    await settings.change(press.client.ctx, who.guild_id, champion_role_id=role_id)
    await replies.update(press, await _settings(press, who.guild_id))


async def _settings(interaction: Interaction, guild_id: int) -> Note:
    schedule = await mornings.schedule_of(interaction.client.ctx, guild_id)
    return views.settings(schedule, _needs(interaction, schedule.server))


def _fit_for_a_champion(interaction: Interaction, role: discord.Role) -> discord.Role:
    """One that the bot may not give yet is taken, and the reply says what is missing."""
    match roles.obstacle(role):
        case "powerful":
            raise Refusal(
                "{role} carries moderation powers, which nobody should win in a game. Make a role "
                "with no permissions, and name that.",
                role=text.role(role.id),
            )
        case "fixed":
            raise Refusal("That role can't be given or taken. Make a new role, and name that.")
    if roles.may_open_channels(role) and not interaction.permissions.administrator:
        raise Refusal(
            "{role} may open private channels, so nothing was changed. Ask an administrator, who "
            "can see them all, to name it.",
            role=text.role(role.id),
        )
    return role


def _read_organisers(interaction: Interaction, typed: str) -> int | None:
    found = [
        stored
        for value, (label, stored) in _organiser_choices(interaction).items()
        if _folded(typed) in (value, _folded(label), f"<@&{value}>")
    ]
    if len(found) != 1:
        raise Refusal(
            "That does not name one role, so nothing was changed. Pick from the suggestions."
        )
    return found[0]


def _needs(interaction: Interaction, chosen: Server) -> views.Needs:
    guild = interaction.client.get_guild(chosen.guild_id)
    if guild is None:
        return views.Needs(invite=permissions.server_link(interaction.client.application_id or 0))
    channel = guild.get_channel(chosen.channel_id or 0)
    # Where the games will be.
    for_threads = (
        places.lacking_in(channel, *permissions.FOR_THREADS)
        if channel and chosen.keep_games
        else places.lacking(interaction, *permissions.FOR_THREADS)
    )
    role_id = chosen.champion_role_id
    return views.Needs(
        threads=for_threads if chosen.threads else [],
        channel=places.lacking_in(channel, "attach_files") if channel else [],
        champion=roles.obstacle(guild.get_role(role_id)) if role_id else None,
    )


def _folded(typed: str) -> str:
    return normalised(typed).casefold().removeprefix("@")
