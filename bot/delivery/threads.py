"""Giving a new game its own thread, where the server asks for that."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery import channels, replies
from bot.delivery.client import FAILURES, Client, Interaction, until_noted
from bot.delivery.payload import Payload
from bot.services import showing
from bot.services.games.details import GameDetails
from bot.services.showing import Snapshot
from bot.views import alerts
from storage.postings import Posting

log = logging.getLogger(__name__)

PERMISSIONS = ("create_public_threads", "send_messages_in_threads")
LONGEST_IDLE_MINUTES = 10080
HAS_A_THREAD = 160004


async def open_if_wanted(
    client: Client, drawn: Snapshot, interaction: Interaction | None
) -> Snapshot | None:
    """The game in its new place: its thread, or else the message that the thread was to hang on.

    None if nothing was done. The caller holds the game's lock.
    """
    details, posting = drawn.content, drawn.posting
    if not (isinstance(details, GameDetails) and drawn.is_news and _is_possible(client, posting)):
        return None
    signpost = Payload(alerts.signpost(details))
    try:
        if posting.message_id:
            message_id = posting.message_id
        elif interaction and interaction.channel_id == posting.channel_id:
            message_id = await replies.post(interaction, signpost, private=False)
        else:
            nonce = f"sign-{posting.subject_id}"
            message_id = await channels.send(client, posting.channel_id, signpost, nonce)
    except FAILURES:
        return None
    new = replace(posting, message_id=message_id, wants_thread=False)
    if await _start(client, details, message_id):
        # A thread has the id of the message that it hangs on.
        new = replace(new, channel_id=message_id, message_id=None)
        with suppress(*FAILURES):
            signpost = Payload(alerts.signpost(details, message_id))
            await channels.edit(client, posting.channel_id, message_id, signpost)
    await until_noted(partial(showing.place, client.ctx, posting, new))
    return replace(drawn, content=replace(details, posting=new))


def _is_possible(client: Client, posting: Posting) -> bool:
    if not (posting.wants_thread and posting.home.posts_unprompted):
        return False
    channel = client.get_channel(posting.channel_id)
    return isinstance(channel, discord.TextChannel) and all(
        getattr(channel.permissions_for(channel.guild.me), name) for name in PERMISSIONS
    )


async def _start(client: Client, details: GameDetails, message_id: int) -> bool:
    starting = client.http.start_thread_with_message(
        details.posting.channel_id,
        message_id,
        name=alerts.thread_name(details),
        auto_archive_duration=LONGEST_IDLE_MINUTES,  # type: ignore[arg-type]
    )
    try:
        await client.within(starting)
    except FAILURES as error:
        log.info("no new thread game=%s error=%s", details.stored.id, error)
        return getattr(error, "code", None) == HAS_A_THREAD
    return True
