"""Giving a new game its own thread, where the server asks for that."""

import logging

import discord

from bot.delivery import channels, replies
from bot.delivery.client import FAILURES, Interaction
from bot.delivery.payload import Payload
from bot.services import matches, outbox, preferences
from bot.views import alerts
from storage.models import GameRow

log = logging.getLogger(__name__)

PERMISSIONS = ("create_public_threads", "send_messages_in_threads")


async def open_for(press: Interaction, row: GameRow) -> bool:
    """Move a game that has no board yet to a thread, and say whether that worked."""
    client, channel = press.client, press.channel
    if (
        not isinstance(channel, discord.TextChannel)
        or row.message_id is None
        or not (await preferences.of_server(client.ctx, row.guild_id)).threads
        or replies.lacking(press, *PERMISSIONS)
    ):
        return False
    async with client.lock("game", row.id):
        match = await matches.load(client.ctx, row.id)
        assert match is not None
        try:
            thread = await channel.get_partial_message(row.message_id).create_thread(
                name=alerts.thread_name(match), auto_archive_duration=10080
            )
        except FAILURES as error:
            log.info("no thread game=%s error=%s", row.id, error)
            return False
        await outbox.rehome(client.ctx, row.id, thread.id)
        signpost = Payload(alerts.thread_opened(match, thread.id))
        await channels.try_edit(client, channel.id, row.message_id, signpost)
        return True
