"""Sending what a club posts by itself."""

from contextlib import suppress

import discord

from bot.chat import channels, places
from bot.chat.client import Client
from bot.chat.payload import Payload, prepare
from bot.club.rules import posts, settings
from bot.club.rules.posts import Draft
from bot.club.views import posts as views
from bot.errors import FAILURES, is_refused
from bot.i18n import speaking
from bot.schedule.dispatcher import job
from storage.agenda import Item


@job(*posts.KINDS)
async def post(client: Client, item: Item) -> None:
    ctx = client.ctx
    made = await posts.draft(ctx, item.subject_id, item.task)
    if made is None:
        return
    guild = client.get_guild(item.subject_id)
    channel = guild.get_channel(made.channel_id) if guild else None
    if guild and not guild.unavailable and channel is None:
        await settings.forget_channel(ctx, guild.id, made.channel_id)
        return
    # Not tried in vain, since Discord bans hosts that pile up refusals.
    if channel is None or places.lacking_in(channel):
        await posts.not_sent(ctx, made, refused=True)
        return
    with speaking(made.server.club_language):
        card = views.post(made)
    payload = await prepare(client.painter, card)
    await posts.sending(ctx, made)
    try:
        message_id = await _place(client, item, made, payload)
    except FAILURES as error:
        await posts.not_sent(ctx, made, refused=is_refused(error))
        raise
    await posts.sent(ctx, made, message_id)


@job(posts.CORRECT_PODIUM)
async def correct_podium(client: Client, item: Item) -> None:
    """Edit the latest podium after a void or a bar, or delete it if nobody is left on it."""
    made = await posts.latest_podium(client.ctx, item.subject_id)
    if not (made and made.post.message_id):
        return
    with suppress(discord.NotFound), speaking(made.server.club_language):
        if made.content:
            payload = Payload(views.post(made))
            await channels.edit(client, made.channel_id, made.post.message_id, payload)
        else:
            await channels.delete(client, made.channel_id, made.post.message_id)


async def _place(client: Client, item: Item, made: Draft, payload: Payload) -> int:
    post = made.post
    if post.message_id:
        with suppress(discord.NotFound):
            return await channels.edit(client, made.channel_id, post.message_id, payload)
    # The same for every try of one post, and at most 25 characters.
    which = post.issue if made.content else item.id
    nonce = f"{post.kind[:2]}-{post.guild_id:x}-{which % 16**5:x}"
    return await channels.send(client, made.channel_id, payload, nonce)
