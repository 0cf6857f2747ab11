"""Sending the morning post."""

from datetime import UTC, datetime

import discord

from bot.chat import channels, places
from bot.chat.client import Client
from bot.chat.payload import Payload
from bot.club.rules import mornings, news, settings
from bot.club.views import mornings as views
from bot.errors import is_refused
from bot.games.live import readers_in
from bot.i18n import speaking
from bot.schedule.dispatcher import job
from storage.agenda import Item
from storage.messages import Place
from storage.times import MINUTE


@job(mornings.POST)
async def post(client: Client, item: Item) -> None:
    ctx, guild_id = client.ctx, item.subject_id
    due = await mornings.due(ctx, guild_id)
    if due is None:
        return
    schedule, day = due
    guild, channel_id = client.get_guild(guild_id), schedule.channel_id or 0
    channel = guild.get_channel(channel_id) if guild else None
    if guild and not guild.unavailable and channel is None:
        await settings.forget_channel(ctx, guild_id, channel_id)
        return
    # Not tried in vain, since Discord bans hosts that pile up refusals.
    if channel is None or places.lacking_in(channel):
        await mornings.try_later(ctx, schedule)
        return
    readers = readers_in(client, Place(guild_id, channel_id))
    try:
        if not await _has_arrived(client, channel, day, schedule.morning.tried_at):
            with speaking(schedule.language):
                card = views.post(await news.gather(ctx, schedule, day, readers))
            await mornings.sending(ctx, guild_id)
            await channels.send(client, channel_id, Payload(card), f"da-{guild_id:x}-{day:x}")
    except discord.HTTPException as error:
        if is_refused(error):
            await mornings.try_later(ctx, schedule)
        raise
    await mornings.sent(ctx, guild_id, day)


async def _has_arrived(
    client: Client, channel: discord.abc.GuildChannel, day: int, tried_at: int | None
) -> bool:
    """Look for a post that a crash left in doubt, since a nonce lasts only a few minutes."""
    if not tried_at or places.lacking_in(channel, "read_message_history"):
        return False
    after = discord.utils.time_snowflake(datetime.fromtimestamp(tried_at - MINUTE, UTC))
    messages = await client.within(client.http.logs_from(channel.id, 100, after=after))
    mark = repr(views.stop_button(day).custom_id)
    return any(
        int(each["author"]["id"]) == channel.guild.me.id and mark in repr(each.get("components"))
        for each in messages
    )
