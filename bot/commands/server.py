"""/server."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands import inputs, preferences, zones
from bot.commands.slash import slash
from bot.delivery import club, homes, replies, roles, threads
from bot.delivery.client import Interaction
from bot.host.application import server_link
from bot.i18n import N_, _
from bot.services.club import setup
from bot.services.errors import Reason, Refusal
from bot.services.games import starting
from bot.views import server as views
from bot.views import text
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
    channel=N_("The club's channel, for its panel, the daily puzzle and each month's winners"),
    timezone=N_("The time zone of this server's events: type a city (None clears it)"),
    daily=N_("Whether to post the day's puzzle in the club's channel (default: yes)"),
    monthly=N_("Whether to post each month's winners in the club's channel (default: yes)"),
    only_there=N_("Whether games are kept to the club's channel (default: no)"),
    champion=N_("A role for whoever won last month in the default game"),
    organisers=N_("Who may create tournaments (default: everyone)"),
    clear=N_("A setting to clear"),
)
@app_commands.choices(variant=inputs.TO_PLAY, language=preferences.LANGUAGES)
@app_commands.choices(clear=inputs.choices((k, label) for k, (label, _f) in _CLEARABLE.items()))
@app_commands.choices(clock=inputs.CLOCKS)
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
    changes: dict[str, Any] = preferences.given(
        clock=clock,
        threads=use_threads,
        language=language,
        daily=daily,
        monthly=monthly,
        keep_games=only_there,
    )
    if variant:
        changes |= starting.read_variant(variant)._asdict()
    if channel:
        changes |= {"channel_id": channel.id, "founder_language": who.language}
    if timezone is not None:
        changes["timezone"] = zones.parse(timezone)
    if champion:
        changes["champion_role_id"] = _fit_for_a_champion(champion).id
    if organisers is not None:
        changes["organiser_role_id"] = _read_organisers(interaction, organisers)
    if clear and changes.setdefault(_CLEARABLE[clear][1], None) is not None:
        raise Refusal(Reason.SET_AND_CLEARED, option=clear)
    chosen = await setup.change(interaction.client.ctx, who.guild_id, **changes)
    await replies.send(
        interaction, views.settings(chosen, _needs(interaction, chosen)), private=True
    )


def _fit_for_a_champion(role: discord.Role) -> discord.Role:
    """One that the bot may not give yet is taken, and the reply says what is missing."""
    match roles.obstacle(role):
        case "powerful":
            raise Refusal(Reason.POWERFUL_ROLE, role=role.id)
        case "fixed":
            raise Refusal(Reason.FIXED_ROLE)
    return role


def _read_organisers(interaction: Interaction, typed: str) -> int | None:
    found = [
        stored
        for value, (label, stored) in _organiser_choices(interaction).items()
        if _folded(typed) in (value, _folded(label), f"<@&{value}>")
    ]
    if len(found) != 1:
        raise Refusal(Reason.BAD_ORGANISERS)
    return found[0]


def _needs(interaction: Interaction, chosen: Server) -> views.Needs:
    guild = interaction.client.get_guild(chosen.guild_id)
    if guild is None:
        return views.Needs(invite=server_link(interaction.client.application_id or 0))
    channel = guild.get_channel(chosen.channel_id or 0)
    # Where the games will be.
    for_threads = (
        club.lacking(channel, *threads.PERMISSIONS)
        if channel and chosen.keep_games
        else homes.lacking(interaction, *threads.PERMISSIONS)
    )
    role_id = chosen.champion_role_id
    return views.Needs(
        threads=for_threads if chosen.threads else [],
        channel=club.lacking(channel, "attach_files") if channel else [],
        champion=roles.obstacle(guild.get_role(role_id)) if role_id else None,
    )


def _folded(typed: str) -> str:
    return normalised(typed).casefold().removeprefix("@")
