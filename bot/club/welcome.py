"""One short welcome, for a server that has just added the bot."""

from contextlib import suppress

import discord

from bot.chat import channels, places
from bot.chat.client import Client
from bot.chat.payload import Payload
from bot.club.views import posts as post_views
from bot.errors import FAILURES
from bot.i18n import speaking
from storage import club, servers
from storage.club import Post

_KIND = "welcome"


async def greet(client: Client, guild: discord.Guild) -> None:
    """It is noted before it is sent, so that it never comes twice."""
    channel = guild.system_channel
    async with client.ctx.db.write() as tx:
        absence = await servers.absence(tx, guild.id)
        has_had_the_bot = absence is not None and not absence.used_at
        if has_had_the_bot or (await club.latest_post(tx, guild.id, _KIND)).issue:
            return
        club.save_post(tx, Post(guild.id, _KIND, issue=1))
        language = (await servers.get(tx, guild.id)).language
    if channel and not places.lacking_in(channel):
        with speaking(language or guild.preferred_locale.value), suppress(*FAILURES):
            await channels.send(client, channel.id, Payload(post_views.welcome()))
