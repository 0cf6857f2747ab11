"""Sending what a club posts by itself."""

from contextlib import suppress

import discord

from bot.delivery import channels
from bot.delivery.client import FAILURES, Client, is_refusal
from bot.delivery.payload import Payload, prepare
from bot.i18n import speaking
from bot.services.club import posts, setup
from bot.services.club.posts import Draft
from bot.views import club
from storage.agenda import Item, Task

_TO_POST = ("view_channel", "send_messages")


def lacking(channel: discord.abc.GuildChannel, *also: str) -> list[str]:
    """The permissions that the bot needs to post in a channel, and does not have."""
    allowed = channel.permissions_for(channel.guild.me)
    return [name for name in (*_TO_POST, *also) if not getattr(allowed, name)]


async def post(client: Client, item: Item) -> None:
    ctx = client.ctx
    made = await posts.draft(ctx, item.subject_id, Task(item.task))
    if made is None:
        return
    guild = client.get_guild(item.subject_id)
    channel = guild.get_channel(made.channel_id) if guild else None
    if guild and not guild.unavailable and channel is None:
        await setup.forget_channel(ctx, guild.id, made.channel_id)
        return
    # Not tried in vain, since Discord bans hosts that pile up refusals.
    if channel is None or lacking(channel):
        await posts.not_sent(ctx, made, refused=True)
        return
    with speaking(made.server.club_language):
        card = club.post(made, "text" if lacking(channel, "attach_files") else "still")
    payload = await prepare(client.painter, card)
    await posts.sending(ctx, made)
    try:
        message_id = await _place(client, item, made, payload)
    except FAILURES as error:
        await posts.not_sent(ctx, made, refused=is_refusal(error))
        raise
    await posts.sent(ctx, made, message_id)


async def _place(client: Client, item: Item, made: Draft, payload: Payload) -> int:
    post = made.post
    if post.message_id:
        with suppress(discord.NotFound):
            return await channels.edit(client, made.channel_id, post.message_id, payload)
    # The same for every try of one post, and at most 25 characters.
    which = post.issue if made.content else item.id
    nonce = f"{post.kind[:2]}-{post.guild_id:x}-{which % 16**5:x}"
    return await channels.send(client, made.channel_id, payload, nonce)
