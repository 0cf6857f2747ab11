"""Reading what commands share: who is asking, and the common options."""

from collections.abc import Iterable
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot import i18n
from bot.delivery import homes
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.context import Person, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import finding
from bot.services.games.starting import Pace
from bot.views import games, variants
from storage.people import BoardStyle, Known
from storage.servers import NO_SERVER
from storage.times import DAY, HOUR, MINUTE

MAX_SUGGESTIONS = 25
KNOWN = "known"

_T = TypeVar("_T")

# Conversations are left to the tree, which knows whether the host allows them.
among_people = app_commands.allowed_contexts(guilds=True, dms=False)


def in_servers(command: _T) -> _T:
    """Not `guild_only`, which would leave the tree's other places switched on."""
    places = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return app_commands.allowed_installs(guilds=True, users=False)(places(command))


def person(interaction: Interaction, user: discord.User | discord.Member) -> Person:
    """A nickname stays in its server."""
    is_server = homes.scope(interaction) != NO_SERVER
    return Person(user.id, user.display_name if is_server else user.global_name or user.name)


def visitor(interaction: Interaction) -> Visitor:
    return Visitor(
        interaction.user.id,
        person(interaction, interaction.user).name,
        homes.scope(interaction),
        homes.of(interaction),
        i18n.language.get(),
        interaction.permissions.manage_guild and not homes.is_conversation(interaction),
        homes.is_conversation(interaction),
        frozenset(role.id for role in getattr(interaction.user, "roles", ()) if role),
    )


def manager(interaction: Interaction) -> Visitor:
    """A server can show a command to anyone, so the permission is checked here too."""
    if not visitor(interaction).is_manager:
        raise Refusal(Reason.MANAGERS_ONLY)
    return visitor(interaction)


def known(interaction: Interaction) -> Known:
    """What is stored about the visitor, as read when the interaction came in."""
    found: Known = interaction.extras[KNOWN]
    return found


def style(interaction: Interaction) -> BoardStyle:
    return known(interaction).preferences.boards


def choices(names: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for value, name in names]


READY_MADE = choices(variants.READY_MADE.items())
TO_PLAY = choices(variants.TO_PLAY.items())
VARIANTS = choices(variants.NAMES.items())
FIRST = choices({"me": N_("Me"), "opponent": N_("My opponent"), "random": N_("Random")}.items())
CLOCKS = [
    Choice(name=N_("1 minute a move"), value=MINUTE),
    Choice(name=N_("5 minutes a move"), value=5 * MINUTE),
    Choice(name=N_("1 hour a move"), value=HOUR),
    Choice(name=N_("8 hours a move"), value=8 * HOUR),
    Choice(name=N_("1 day a move"), value=DAY),
    Choice(name=N_("3 days a move"), value=3 * DAY),
    Choice(name=N_("3+2: 3 minutes each, plus 2 seconds a move"), value=Pace(180, 2).option),
    Choice(name=N_("5+3: 5 minutes each, plus 3 seconds a move"), value=Pace(300, 3).option),
    Choice(name=N_("10+5: 10 minutes each, plus 5 seconds a move"), value=Pace(600, 5).option),
]

GAME_OPTIONS = {
    "variant": N_("Which game (default: Kalah, or this server's choice)"),
    "seeds": N_("Seeds in each pit, 3 to 6, for Kalah and Avalanche (default: 4)"),
    "pits": N_("Pits on each side, 6 or 7, for Walak-pussa (default: 7)"),
    "rounds": N_("Rounds to play, 1 to 9, for Walak-pussa (default: 1)"),
    "first": N_("Who moves first (default: random)"),
}
WHICH_GAME = N_("Which game, if you have several")

Seeds = app_commands.Range[int, 3, 6]
Pits = app_commands.Range[int, 6, 7]
Rounds = app_commands.Range[int, 1, 9]


async def running_games(interaction: Interaction, typed: str) -> list[Choice[int]]:
    who = visitor(interaction)
    return _suggest(await finding.running(interaction.client.ctx, who), who, typed)


async def recent_games(interaction: Interaction, typed: str) -> list[Choice[int]]:
    who = visitor(interaction)
    return _suggest(await finding.recent(interaction.client.ctx, who, MAX_SUGGESTIONS), who, typed)


def _suggest(found: finding.GameList, who: Visitor, typed: str) -> list[Choice[int]]:
    labels = {row.id: games.label(row, found.names, who.id)[:100] for row in found.rows}
    return [
        Choice(name=label, value=game_id)
        for game_id, label in labels.items()
        if str(typed).casefold() in label.casefold()
    ][:MAX_SUGGESTIONS]
