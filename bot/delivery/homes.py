"""What the bot can do in the place that a command or a press came from, and who can see it."""

import discord

from bot.delivery.client import FAILURES, Client, Interaction
from bot.services import preferences
from bot.services.errors import Reason, Refusal
from storage.postings import Home
from storage.servers import NO_SERVER

# This must leave time to acknowledge a command.
QUICK = 1.5
SERVER_INSTALL, USER_INSTALL = 0, 1


def of(interaction: Interaction) -> Home:
    barriers = (is_conversation, is_without_the_bot, is_closed_thread)
    reached = not any(stands(interaction) for stands in barriers)
    reached = reached and set(lacking(interaction)) <= {"attach_files"}
    return Home(
        interaction.guild_id or NO_SERVER,
        interaction.channel_id or 0,
        "channel" if reached else "token",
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


def is_open_to_asker(interaction: Interaction, home: Home) -> bool:
    """Their roles came with the interaction, so Discord need not be asked."""
    if home.channel_id == interaction.channel_id:
        return True
    channel, member = interaction.client.get_channel(home.channel_id), interaction.user
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if not (isinstance(channel, discord.abc.GuildChannel) and isinstance(member, discord.Member)):
        return False
    allowed = channel.permissions_for(member)
    return allowed.view_channel and allowed.read_message_history


async def games_belong_in(interaction: Interaction) -> int | None:
    """The club's channel, if the server keeps games to it and this is not it or a thread of it."""
    return await _games_belong_in(interaction.client, scope(interaction), interaction.channel)


async def check_games_belong(interaction: Interaction) -> None:
    if channel_id := await games_belong_in(interaction):
        raise Refusal(Reason.WRONG_CHANNEL, channel=channel_id)


async def check_games_belong_at(client: Client, home: Home) -> None:
    """For a place other than the one that was asked from. An archived thread is not cached."""
    channel = client.get_channel(home.channel_id)
    channel = channel or await client.within(client.fetch_channel(home.channel_id))
    if channel_id := await _games_belong_in(client, home.guild_id, channel):
        raise Refusal(Reason.WRONG_CHANNEL, channel=channel_id)


async def _games_belong_in(client: Client, guild_id: int, channel: object) -> int | None:
    server = await preferences.of_server(client.ctx, guild_id)
    if not (server.keep_games and server.channel_id):
        return None
    here = (getattr(channel, "id", None), getattr(channel, "parent_id", None))
    is_gone = client.get_channel(server.channel_id) is None
    return None if is_gone or server.channel_id in here else server.channel_id


async def is_sure_to_see(client: Client, home: Home, user_id: int) -> bool:
    try:
        return home.posts_unprompted and bool(
            await client.within(can_see(client, home, user_id), QUICK)
        )
    except FAILURES:
        return False


async def can_see(client: Client, home: Home, user_id: int) -> bool | None:
    """Whether a member may read a home. None if they have left, or the bot cannot tell."""
    guild = client.get_guild(home.guild_id)
    if guild is None or not (home.posts_unprompted or guild.get_channel(home.channel_id)):
        return None
    # With no members intent, only Discord knows their roles.
    try:
        member = await guild.fetch_member(user_id)
        channel = guild.get_channel_or_thread(home.channel_id)
        channel = channel or await guild.fetch_channel(home.channel_id)
        allowed = channel.permissions_for(member)
    except (discord.NotFound, discord.Forbidden, discord.ClientException):
        return None
    if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
        try:
            await channel.fetch_member(user_id)
        except discord.NotFound:
            return False
    return allowed.view_channel and allowed.read_message_history
