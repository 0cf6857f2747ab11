"""Who is asking, and what commands have in common."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot import i18n
from bot.chat import places
from bot.chat.client import Interaction
from bot.context import Caller, Person, Refusal
from bot.i18n import N_
from engine.text import normalised
from storage import servers
from storage.people import BoardStyle, Known
from storage.servers import NO_SERVER, Server

MAX_SUGGESTIONS = 25
KNOWN = "known"
AUTOMATIC = "auto"

_T = TypeVar("_T")

# Conversations are left to the tree, which knows whether the host allows them.
among_people = app_commands.allowed_contexts(guilds=True, dms=False)


def in_servers(command: _T) -> _T:
    """Not `guild_only`, which would leave the tree's other places switched on."""
    contexts = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return app_commands.allowed_installs(guilds=True, users=False)(contexts(command))


def person(interaction: Interaction, user: discord.User | discord.Member) -> Person:
    """A nickname stays in its server."""
    is_server = places.scope(interaction) != NO_SERVER
    return Person(user.id, user.display_name if is_server else user.global_name or user.name)


def caller(interaction: Interaction) -> Caller:
    return Caller(
        interaction.user.id,
        person(interaction, interaction.user).name,
        places.scope(interaction),
        places.of(interaction),
        i18n.language.get(),
        interaction.permissions.manage_guild and not places.is_conversation(interaction),
        places.is_conversation(interaction),
        frozenset(role.id for role in getattr(interaction.user, "roles", ()) if role),
        partial(places.is_open_to_asker, interaction),
        partial(places.is_open_to_readers, interaction.client, interaction.channel_id or 0),
        isinstance(interaction.channel, discord.Thread),
    )


def manager(interaction: Interaction) -> Caller:
    """A server can show a command to anyone, so the permission is checked here too."""
    if not caller(interaction).is_manager:
        raise Refusal("This needs the Manage Server permission.")
    return caller(interaction)


def known(interaction: Interaction) -> Known:
    """What is stored about the caller, as read when the interaction came in."""
    found: Known = interaction.extras[KNOWN]
    return found


def style(interaction: Interaction) -> BoardStyle:
    return known(interaction).preferences.boards


async def server(interaction: Interaction) -> Server:
    """The settings that apply where it came from."""
    async with interaction.client.ctx.db.read() as tx:
        return await servers.get(tx, places.scope(interaction))


def choices(names: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for value, name in names]


def suggestions(typed: str, labels: Mapping[int, str]) -> list[Choice[int]]:
    """The numbers whose labels hold what has been typed, on any keyboard."""
    wanted = normalised(str(typed)).casefold()
    return [
        Choice(name=label, value=number)
        for number, label in labels.items()
        if wanted in normalised(label).casefold()
    ][:MAX_SUGGESTIONS]


def given(**options: Any) -> dict[str, Any]:
    """The settings that a command changes."""
    return {
        name: None if value == AUTOMATIC else value
        for name, value in options.items()
        if value is not None
    }


LANGUAGES = choices(
    [
        (AUTOMATIC, N_("Automatic")),
        *((code, i18n.language_name(code)) for code in i18n.languages()),
    ]
)
