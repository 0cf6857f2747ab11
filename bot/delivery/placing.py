"""Getting a message that must stay current onto the screen, one way or another."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol

import discord

from bot.delivery import channels, replies
from bot.delivery.client import FAILURES, Client, Interaction
from bot.delivery.payload import Payload

log = logging.getLogger(__name__)

MISSING_PERMISSIONS, INVALID_FORM_BODY = 50013, 50035


class Place(Protocol):
    """Where a live message stands: a game's board, or a tournament's standings."""

    @property
    def channel_id(self) -> int: ...
    @property
    def message_id(self) -> int | None: ...


class Way(NamedTuple):
    """A request that gives a message's id, and the channel that it acts on."""

    channel_id: int
    request: Callable[[Payload], Awaitable[int]]


class Placed(NamedTuple):
    channel_id: int
    message_id: int | None
    shown: bool
    worth_retrying: bool = False


def in_place(client: Client, press: Interaction | None, place: Place) -> list[Way]:
    """Edit the message, or else post it anew.

    `press` is an acknowledged press, whose token works even where the bot lacks permissions.
    """
    ways = []
    if press and press.message and _is_on(press, place):
        ways.append(Way(press.message.channel.id, partial(_edit_pressed, press)))
    ways += _edit(client, place)
    ways.append(Way(place.channel_id, partial(channels.send, client, place.channel_id)))
    if press and press.channel_id:
        ways.append(Way(press.channel_id, partial(replies.post, press, private=False)))
    return ways


def as_answer(interaction: Interaction, place: Place) -> list[Way]:
    """Answer a command with the message, or else at least bring the old one up to date."""
    client, here = interaction.client, interaction.channel_id or 0
    return [
        Way(here, partial(replies.post, interaction, private=False)),
        Way(here, partial(channels.send, client, here)),
        *_edit(client, place),
    ]


async def try_each(ways: list[Way], payload: Payload, old: Place) -> Placed:
    worth_retrying = False
    for channel_id, request in ways:
        try:
            return Placed(channel_id, await _with_or_without_pictures(request, payload), shown=True)
        except FAILURES as error:
            log.warning("message not shown channel=%s error=%s", channel_id, error)
            worth_retrying = channels.is_passing(error)
            if isinstance(error, discord.RateLimited):
                break
    return Placed(old.channel_id, old.message_id, False, worth_retrying)


async def retire(client: Client, old: Place, new: Place) -> None:
    if old.message_id and old.message_id != new.message_id:
        await channels.try_delete(client, old.channel_id, old.message_id)


async def _with_or_without_pictures(
    request: Callable[[Payload], Awaitable[int]], payload: Payload
) -> int:
    """Where files are not allowed, each picture's words stand in for it."""
    try:
        return await request(payload)
    except discord.HTTPException as error:
        if not payload.images or error.code not in (MISSING_PERMISSIONS, INVALID_FORM_BODY):
            raise
    return await request(Payload(payload.message))


def _edit(client: Client, place: Place) -> list[Way]:
    if place.message_id is None:
        return []
    edit = partial(channels.edit, client, place.channel_id, place.message_id)
    return [Way(place.channel_id, edit)]


def _is_on(press: Interaction, place: Place) -> bool:
    """A newer message than the stored one is a live one whose place was lost in a crash."""
    message = press.message
    if message is None or message.flags.ephemeral:
        return False
    return message.id == place.message_id or (
        message.id > (place.message_id or 0) and message.channel.id == place.channel_id
    )


async def _edit_pressed(press: Interaction, payload: Payload) -> int:
    return (await press.edit_original_response(**payload.for_edit())).id
