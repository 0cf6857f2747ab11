"""Sending, editing and deleting through a channel, which needs permissions but no token."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.delivery.client import FAILURES, Client
from bot.delivery.payload import Payload

log = logging.getLogger(__name__)
_T = TypeVar("_T")

THREAD_ARCHIVED = 50083


def is_passing(error: Exception) -> bool:
    """Whether a later try may work. A refusal is never retried: Discord bans hosts for that."""
    return (
        not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
    )


async def send(client: Client, channel_id: int, payload: Payload, nonce: str | None = None) -> int:
    channel = client.get_partial_messageable(channel_id)
    extra: dict[str, Any] = {"nonce": nonce} if nonce else {}
    return (
        await _awake(client, channel_id, lambda: channel.send(**payload.for_send(), **extra))
    ).id


async def edit(client: Client, channel_id: int, message_id: int, payload: Payload) -> int:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await _awake(client, channel_id, lambda: message.edit(**payload.for_edit()))
    return message_id


async def try_edit(client: Client, channel_id: int, message_id: int, payload: Payload) -> None:
    try:
        await edit(client, channel_id, message_id, payload)
    except FAILURES as error:
        log.info("message not edited channel=%s error=%s", channel_id, error)


async def try_delete(client: Client, channel_id: int, message_id: int) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    try:
        await _awake(client, channel_id, message.delete)
    except FAILURES as error:
        log.debug("message not deleted channel=%s error=%s", channel_id, error)


async def _awake(client: Client, channel_id: int, request: Callable[[], Awaitable[_T]]) -> _T:
    """Make a request, reopening the thread first if it turns out to be archived."""
    try:
        return await request()
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
    await client.http.edit_channel(channel_id, archived=False)
    return await request()
