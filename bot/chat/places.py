"""What the bot can do in the place that a command or a press came from, and who can see it."""

import discord

from bot.chat.client import Client, Interaction
from bot.errors import FAILURES
from storage.messages import Place
from storage.servers import NO_SERVER

# This must leave time to acknowledge a command.
QUICK = 1.5
SERVER_INSTALL, USER_INSTALL = 0, 1
_READING = discord.Permissions(view_channel=True, read_message_history=True)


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
    """Whether the caller can read a place, going by the roles that came with the interaction."""
    if interaction.permissions.administrator:
        return True
    channel, member = _governing(interaction.client, place.channel_id), interaction.user
    if channel is None or not isinstance(member, discord.Member):
        return False
    return channel.permissions_for(member) >= _READING


def is_open_to_readers(client: Client, channel_id: int, place: Place) -> bool:
    """Whether all who can read a channel are sure to be able to read `place` too.

    The bot has no list of members, so `place` must shut nobody out, or just whom the channel does.
    """
    here, there = _governing(client, channel_id), _governing(client, place.channel_id)
    if there is None or is_hidden(there):
        return False
    overwrites = _reading_overwrites(there)
    if here and _reading_overwrites(here) == overwrites:
        return True
    is_anyone_denied = any(denied for _allowed, denied in overwrites.values())
    return not is_anyone_denied and there.permissions_for(there.guild.default_role) >= _READING


def _governing(client: Client, channel_id: int) -> discord.abc.GuildChannel | None:
    """Return the channel whose permissions say who can read this one, if there is any."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel if isinstance(channel, discord.abc.GuildChannel) else None


def _reading_overwrites(channel: discord.abc.GuildChannel) -> dict[int, tuple[int, ...]]:
    """Return what each role or member is allowed and denied there, as far as reading goes."""
    masked = {
        target.id: tuple(each.value & _READING.value for each in overwrite.pair())
        for target, overwrite in channel.overwrites.items()
    }
    return {target_id: pair for target_id, pair in masked.items() if any(pair)}


async def can_use(client: Client, place: Place, user_id: int) -> bool | None:
    """Whether a member may read a channel and press buttons there. None if the bot cannot tell."""
    guild = client.get_guild(place.guild_id)
    if guild is None or guild.unavailable:
        return None

    async def ask() -> bool | None:
        # With no members intent, only Discord knows their roles.
        member = await guild.fetch_member(user_id)
        # discord.py's `is_timed_out` goes by the host's clock.
        until = member.timed_out_until
        is_timed_out = until is not None and until.timestamp() > client.ctx.now()
        channel = guild.get_channel_or_thread(place.channel_id)
        channel = channel or await guild.fetch_channel(place.channel_id)
        if is_hidden(channel):
            return False if is_timed_out else None
        allowed = channel.permissions_for(member)
        if isinstance(channel, discord.Thread) and not allowed.manage_threads:
            if channel.locked:
                return False
            if channel.is_private() and place.can_post:
                await channel.fetch_member(user_id)
        return allowed.view_channel and allowed.read_message_history and not is_timed_out

    try:
        return await client.within(ask(), QUICK)
    except discord.NotFound:
        return False
    except (discord.ClientException, *FAILURES):
        return None
