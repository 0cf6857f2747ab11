"""What the bot can do in the place that a command or a press came from, and who can see it."""

import discord

from bot.chat.client import Client, Interaction
from bot.errors import FAILURES
from storage.messages import Place
from storage.servers import NO_SERVER

# This must leave time to acknowledge a command.
QUICK = 1.5
SERVER_INSTALL, USER_INSTALL = 0, 1


def of(interaction: Interaction) -> Place:
    barriers = (is_conversation, is_without_the_bot, is_closed_thread)
    is_in = not any(stands(interaction) for stands in barriers)
    may_post = is_in and set(lacking(interaction)) <= {"attach_files"}
    return Place(
        interaction.guild_id or NO_SERVER,
        interaction.channel_id or 0,
        "channel" if may_post else "token",
    )


def scope(interaction: Interaction) -> int:
    """The server whose games, ratings and settings apply."""
    return NO_SERVER if is_conversation(interaction) else interaction.guild_id or NO_SERVER


def is_conversation(interaction: Interaction) -> bool:
    """Where the app is only because someone has it on their account."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    # Not `is_user_integration`, which is false for the installer's friends.
    owners = interaction._integration_owners
    return USER_INSTALL in owners and SERVER_INSTALL not in owners


def is_forced_private(interaction: Interaction) -> bool:
    """Whether Discord would show the bot's answers to this one person only."""
    in_a_server = interaction.guild_id is not None and is_conversation(interaction)
    return in_a_server and not interaction.permissions.use_external_apps


def is_without_the_bot(interaction: Interaction) -> bool:
    """In a server that has the commands alone."""
    guild_id = scope(interaction)
    return guild_id != NO_SERVER and not interaction.client.get_guild(guild_id)


def is_private_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def is_closed_thread(interaction: Interaction) -> bool:
    """In a private thread that the bot has not been added to."""
    is_in = getattr(interaction.channel, "me", None) or interaction.app_permissions.manage_threads
    return is_private_thread(interaction) and not is_in


def lacking(interaction: Interaction, *also: str) -> list[str]:
    """The permissions that the bot needs here and does not have."""
    if scope(interaction) == NO_SERVER:
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    needed = dict.fromkeys(("view_channel", sending, "attach_files", *also))
    return [name for name in needed if not getattr(interaction.app_permissions, name)]


def lacking_in(channel: discord.abc.GuildChannel, *also: str) -> list[str]:
    """As `lacking`, for a channel that no interaction came from."""
    allowed = channel.permissions_for(channel.guild.me)
    return [name for name in ("view_channel", "send_messages", *also) if not getattr(allowed, name)]


def is_hidden(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """From the bot. Discord then sends made-up overwrites, which say nothing of who can see it."""
    return not channel.permissions_for(channel.guild.me).view_channel


def can_post(client: Client, channel_id: int) -> bool:
    """Going by what the gateway has told us."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        if channel.parent is None:
            return False
        allowed = channel.permissions_for(channel.guild.me)
        is_in = not channel.is_private() or channel.me or allowed.manage_threads
        return bool(is_in) and allowed.send_messages_in_threads
    if isinstance(channel, discord.abc.GuildChannel):
        return channel.permissions_for(channel.guild.me).send_messages
    return False


def is_open_to_asker(interaction: Interaction, place: Place) -> bool:
    """Their roles came with the interaction, so Discord need not be asked."""
    if place.channel_id == interaction.channel_id:
        return True
    channel, member = interaction.client.get_channel(place.channel_id), interaction.user
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if not (isinstance(channel, discord.abc.GuildChannel) and isinstance(member, discord.Member)):
        return False
    allowed = channel.permissions_for(member)
    return allowed.view_channel and allowed.read_message_history


async def can_use(client: Client, place: Place, user_id: int) -> bool | None:
    """Whether a member may read a channel and press buttons there. None if the bot cannot tell."""
    guild = client.get_guild(place.guild_id)
    if guild is None or guild.unavailable:
        return None

    async def ask() -> bool | None:
        # With no members intent, only Discord knows their roles.
        member = await guild.fetch_member(user_id)
        channel = guild.get_channel_or_thread(place.channel_id)
        channel = channel or await guild.fetch_channel(place.channel_id)
        if is_hidden(channel):
            return False if member.is_timed_out() else None
        allowed = channel.permissions_for(member)
        if isinstance(channel, discord.Thread) and not allowed.manage_threads:
            if channel.locked:
                return False
            if channel.is_private() and place.can_post:
                await channel.fetch_member(user_id)
        return allowed.view_channel and allowed.read_message_history and not member.is_timed_out()

    try:
        return await client.within(ask(), QUICK)
    except discord.NotFound:
        return False
    except (discord.ClientException, *FAILURES):
        return None
