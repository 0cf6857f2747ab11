"""The requests that could put a live message on the screen, and trying them in order."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.chat import channels, places, replies
from bot.chat.client import Client, Interaction
from bot.chat.payload import Payload
from bot.errors import FAILURES, is_refused
from storage.messages import LiveMessage, Place

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008


class Attempt(NamedTuple):
    place: Place
    # Gives the message's id.
    request: Callable[[Payload], Awaitable[int]]
    token: Interaction | None = None
    is_new_message: bool = False


@dataclass(slots=True)
class Outcome:
    # The attempt that worked, if any did, and its message.
    attempt: Attempt | None = None
    message_id: int = 0
    # Every failure was a refusal, as opposed to trouble that will pass.
    refused: bool = True
    # The old message, or its whole channel, turned out to be deleted.
    message_gone: bool = False
    channel_gone: bool = False
    # The bot had to find the message another channel.
    fell_back: bool = False


def edit_pressed(press: Interaction, message: LiveMessage) -> list[Attempt]:
    """By the press's own token, which needs no permission, if the press was on the live message.

    A newer message than the stored one is a live one whose place was lost in a crash.
    """
    pressed = press.message
    if pressed is None or pressed.flags.ephemeral != message.place.is_private:
        return []
    is_newer = pressed.id > (message.message_id or 0) and press.channel_id == message.channel_id
    if not (pressed.id == message.message_id or is_newer or message.place.is_private):
        return []
    return [Attempt(_place(press, message), partial(replies.edit, press, pressed.id), press)]


def edit(client: Client, message: LiveMessage) -> list[Attempt]:
    place, message_id, attempts = message.place, message.message_id, []
    if message_id and place.can_post:
        request = partial(channels.edit, client, place.channel_id, message_id)
        attempts.append(Attempt(place, request))
    if message_id and (token := client.tokens.get(message_id)):
        attempts.append(Attempt(place, partial(replies.edit, token, message_id), token))
    return attempts


def send(client: Client, place: Place, message: LiveMessage) -> list[Attempt]:
    """Each try to show the same change in the same place has the same nonce."""
    what = repr((message.subject, message.version, message.message_id, place.channel_id))
    nonce = hashlib.blake2s(what.encode(), digest_size=12).hexdigest()
    request = partial(channels.send, client, place.channel_id, nonce=nonce)
    return [Attempt(place, request, is_new_message=True)] if place.can_post else []


def answer(interaction: Interaction, message: LiveMessage) -> list[Attempt]:
    place = _place(interaction, message)

    async def request(payload: Payload) -> int:
        if interaction.message:
            # Or the pressed message could no longer be edited.
            await replies.acknowledge(interaction)
        return await replies.post(interaction, payload, place.is_private)

    return [Attempt(place, request, interaction, is_new_message=True)]


async def try_each(attempts: list[Attempt], payload: Payload) -> Outcome:
    outcome = Outcome()
    for attempt in attempts:
        # After a failure that will pass, a new message might turn out to be a second one.
        if attempt.is_new_message and not outcome.refused:
            continue
        try:
            outcome.message_id = await payload.with_or_without_pictures(attempt.request)
        except FAILURES as error:
            log.warning("message not shown channel=%s error=%s", attempt.place.channel_id, error)
            outcome.refused &= is_refused(error)
            code = None if attempt.is_new_message else getattr(error, "code", None)
            outcome.message_gone |= code == UNKNOWN_MESSAGE
            outcome.channel_gone |= code == UNKNOWN_CHANNEL
        else:
            outcome.attempt = attempt
            break
    return outcome


def _place(interaction: Interaction, message: LiveMessage) -> Place:
    place = places.of(interaction)
    return replace(place, access="private") if message.place.is_private else place
