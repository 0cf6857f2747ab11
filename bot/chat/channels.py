"""Sending, editing and deleting through a channel, which needs permissions but no token."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.chat.client import Client
from bot.chat.payload import Payload
from bot.errors import is_refused
from storage.messages import LiveMessage

_T = TypeVar("_T")

THREAD_ARCHIVED = 50083


async def send(client: Client, channel_id: int, payload: Payload, nonce: str | None = None) -> int:
    """Discord drops a repeat with the same `nonce`, as after an answer that never arrived."""
    channel = client.get_partial_messageable(channel_id)
    extra: dict[str, Any] = {"nonce": nonce} if nonce else {}
    sent = await _awake(client, channel_id, lambda: channel.send(**payload.for_send(), **extra))
    return sent.id


async def try_send(client: Client, channel_id: int, payload: Payload, nonce: str) -> int | None:
    """None if the channel is closed to the bot."""
    try:
        return await send(client, channel_id, payload, nonce)
    except discord.HTTPException as error:
        if not is_refused(error):
            raise
    return None


async def edit(client: Client, channel_id: int, message_id: int, payload: Payload) -> int:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await _awake(client, channel_id, lambda: message.edit(**payload.for_edit()), payload.if_late)
    return message_id


async def delete(client: Client, channel_id: int, message_id: int) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await _awake(client, channel_id, message.delete)


async def is_deleted(client: Client, message: LiveMessage) -> bool:
    """With only the `guilds` intent, no event says that a message was deleted."""
    if not (message.message_id and message.place.can_post):
        return False
    try:
        await client.within(client.http.get_message(message.channel_id, message.message_id))
    except discord.HTTPException as error:
        if not is_refused(error):
            raise
        return isinstance(error, discord.NotFound)
    return False


async def _awake(
    client: Client,
    channel_id: int,
    request: Callable[[], Awaitable[_T]],
    if_late: Callable[[], Awaitable[None]] | None = None,
) -> _T:
    """Make a request, reopening the thread first if it turns out to be archived."""
    try:
        return await client.within(request(), if_late=if_late)
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
    await client.within(client.http.edit_channel(channel_id, archived=False))
    return await client.within(request(), if_late=if_late)
