"""The requests that could put a live message on the screen, and trying them in order."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord

from bot.delivery import channels, homes, replies
from bot.delivery.client import FAILURES, Client, Interaction, is_refusal
from bot.delivery.payload import Payload
from storage.postings import Home, Posting

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
# Missing permissions, an invalid form body, too large a file, and the explicit content filter.
PICTURE_REFUSED = (50013, 50035, 40005, 20009)


class Attempt(NamedTuple):
    home: Home
    # Gives the message's id.
    request: Callable[[Payload], Awaitable[int]]
    token: Interaction | None = None
    is_new_message: bool = False


class Placed(NamedTuple):
    home: Home
    message_id: int
    token: Interaction | None


class NotPlaced(NamedTuple):
    refused: bool
    gone: bool


def edit_pressed(press: Interaction, posting: Posting) -> list[Attempt]:
    """By the press's own token, which needs no permission, if the press was on the live message.

    A newer message than the stored one is a live one whose place was lost in a crash.
    """
    message = press.message
    if message is None or message.flags.ephemeral != posting.home.is_private:
        return []
    is_newer = message.id > (posting.message_id or 0) and press.channel_id == posting.channel_id
    if not (message.id == posting.message_id or is_newer or posting.home.is_private):
        return []
    return [Attempt(_home(press, posting), partial(replies.edit, press, message.id), press)]


def edit(client: Client, posting: Posting) -> list[Attempt]:
    home, message_id, attempts = posting.home, posting.message_id, []
    if message_id and home.posts_unprompted:
        attempts.append(Attempt(home, partial(channels.edit, client, home.channel_id, message_id)))
    if message_id and (token := client.tokens.get(message_id)):
        attempts.append(Attempt(home, partial(replies.edit, token, message_id), token))
    return attempts


def send(client: Client, home: Home, nonce: str | None) -> list[Attempt]:
    request = partial(channels.send, client, home.channel_id, nonce=nonce)
    return [Attempt(home, request, is_new_message=True)] if home.posts_unprompted else []


def answer(interaction: Interaction, posting: Posting) -> list[Attempt]:
    home = _home(interaction, posting)
    request = partial(replies.post, interaction, private=home.is_private)
    return [Attempt(home, request, interaction, is_new_message=True)]


async def try_each(attempts: list[Attempt], payload: Payload) -> Placed | NotPlaced:
    refused, gone = True, False
    for home, request, token, is_new_message in attempts:
        # After a failure that will pass, a new message might turn out to be a second one.
        if is_new_message and not refused:
            continue
        try:
            return Placed(home, await _with_or_without_pictures(request, payload), token)
        except FAILURES as error:
            log.warning("message not shown channel=%s error=%s", home.channel_id, error)
            refused = refused and is_refusal(error)
            code = getattr(error, "code", None)
            gone = gone or (not is_new_message and code in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE))
    return NotPlaced(refused, gone)


def _home(interaction: Interaction, posting: Posting) -> Home:
    home = homes.of(interaction)
    return Home(home.guild_id, home.channel_id, "private") if posting.home.is_private else home


async def _with_or_without_pictures(
    request: Callable[[Payload], Awaitable[int]], payload: Payload
) -> int:
    """Where files are not allowed, each picture's words stand in for it."""
    try:
        return await request(payload)
    except discord.HTTPException as error:
        if not payload.images or error.code not in PICTURE_REFUSED:
            raise
        log.warning("picture refused, so words stand in for it error=%s", error)
    return await request(Payload(payload.message))
