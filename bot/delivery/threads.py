"""Giving a new game its own thread, where the server asks for that."""

import logging
from contextlib import suppress

import discord

from bot.delivery import channels, replies
from bot.delivery.client import FAILURES, Client, Interaction, bookkeeping
from bot.delivery.payload import Payload
from bot.services import matches, outbox, preferences
from bot.views import alerts

log = logging.getLogger(__name__)

PERMISSIONS = ("create_public_threads", "send_messages_in_threads")
LONGEST_IDLE_MINUTES = 10080


async def wanted(interaction: Interaction) -> bool:
    return (
        isinstance(interaction.channel, discord.TextChannel)
        and not replies.lacking(interaction, *PERMISSIONS)
        and (await preferences.of_server(interaction.client.ctx, interaction.guild_id or 0)).threads
    )


async def open_in_reply(interaction: Interaction, game_id: int) -> None:
    """For a game that has no message yet to hang a thread on."""
    client = interaction.client
    if match := await matches.load(client.ctx, game_id):
        message_id = await replies.send(interaction, alerts.signpost(match), private=False)
        with bookkeeping():
            await outbox.rehome(client.ctx, game_id, match.row.channel_id, message_id)
        await open_on_message(client, game_id)


async def open_unprompted(client: Client, game_id: int) -> None:
    """For a tournament game whose board is about to be posted for the first time."""
    match = await matches.load(client.ctx, game_id)
    if match is None or not match.row.tournament_id or match.row.message_id:
        return
    channel = client.get_channel(match.row.channel_id)
    if (
        isinstance(channel, discord.TextChannel)
        and all(getattr(channel.permissions_for(channel.guild.me), name) for name in PERMISSIONS)
        and (await preferences.of_server(client.ctx, channel.guild.id)).threads
    ):
        with suppress(*FAILURES):
            message_id = await channels.send(client, channel.id, Payload(alerts.signpost(match)))
            await outbox.rehome(client.ctx, game_id, channel.id, message_id)
            await open_on_message(client, game_id)


async def open_on_message(client: Client, game_id: int) -> bool:
    """Start a thread on the game's message. If that fails, the game stays in the channel."""
    async with client.lock("game", game_id):
        match = await matches.load(client.ctx, game_id)
        if match is None or match.row.message_id is None:
            return False
        channel_id, message_id = match.row.channel_id, match.row.message_id
        try:
            thread = await client.http.start_thread_with_message(
                channel_id,
                message_id,
                name=alerts.thread_name(match),
                auto_archive_duration=LONGEST_IDLE_MINUTES,  # type: ignore[arg-type]
            )
        except FAILURES as error:
            log.info("no thread game=%s error=%s", game_id, error)
            return False
        with bookkeeping():
            await outbox.rehome(client.ctx, game_id, int(thread["id"]), None)
            signpost = Payload(alerts.signpost(match, int(thread["id"])))
            await channels.try_edit(client, channel_id, message_id, signpost)
        return True
