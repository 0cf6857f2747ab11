"""Answering a command or a press.

The first response must reach Discord within three seconds, which an upload on a poor line may not.
So it never carries a file: that follows in an edit.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat import places
from bot.chat.client import Interaction
from bot.chat.message import Card, Form, Message
from bot.chat.payload import Payload, modal, prepare
from bot.context import Refusal
from bot.errors import FAILURES, ForcedPrivate

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# Discord allows three seconds, the trips there and back included.
ACKNOWLEDGE_AFTER, TOO_LATE = 1, 3
# Set in `interaction.extras` while Discord shows "thinking": to whether that is private.
_THINKING = "thinking"
# And to the id of the message that Discord calls the token's original.
_ORIGINAL = "original"
# And to what an acknowledgement that got no answer has set, if it did arrive; and whether it did.
_UNANSWERED, _ARRIVED = "unanswered", "arrived"
ALREADY_ACKNOWLEDGED = 40060


@asynccontextmanager
async def answering(press: Interaction) -> AsyncIterator[None]:
    """Make sure that a press is acknowledged, even if its handler is slow or says nothing."""

    async def acknowledge_if_slow() -> None:
        await asyncio.sleep(ACKNOWLEDGE_AFTER)
        await acknowledge(press)

    timer = asyncio.create_task(acknowledge_if_slow())
    try:
        yield
        await acknowledge(press)
    finally:
        timer.cancel()


async def think(interaction: Interaction, *, private: bool) -> None:
    """Acknowledge at once, with a placeholder that the answer will fill."""
    await _defer(interaction, {_THINKING: private}, thinking=True, ephemeral=private)


async def in_time(interaction: Interaction, write: Awaitable[_T]) -> _T:
    """Do a write before answering, and acknowledge only if the database keeps us waiting.

    A refusal then stays private, and a mention in the answer notifies, as one in an edit does not.
    """
    task = asyncio.ensure_future(write)
    try:
        if not (await asyncio.wait([task], timeout=ACKNOWLEDGE_AFTER))[0]:
            await think(interaction, private=True)
    except BaseException:
        task.cancel()
        raise
    return await task


async def acknowledge(press: Interaction, *, for_later: bool = False) -> None:
    """Acknowledge a press at once, leaving its message as it is.

    Its token is kept where the bot has no other way to edit the message, or if asked `for_later`.
    """
    message = press.message
    await _defer(press, {_ORIGINAL: message.id} if message else {})
    is_editable = message and press.extras.get(_ORIGINAL) == message.id
    if message and is_editable and (for_later or not places.of(press).can_post):
        press.client.tokens.keep(message.id, press)


async def begin_browsing(press: Interaction) -> None:
    """Make the next `update` go to a private copy, if the pressed message is a shared one."""
    if not (press.message and press.message.flags.ephemeral):
        await think(press, private=True)


async def send(interaction: Interaction, message: Message, *, private: bool) -> int:
    """Answer with a new message, and return its id."""
    if isinstance(message, Card) and not interaction.message:
        # No timer acknowledges a command, and its picture may have to queue.
        await think(interaction, private=private)
    payload = await draw(interaction, message)
    return await payload.with_or_without_pictures(partial(post, interaction, private=private))


async def tell(interaction: Interaction, message: Message) -> bool:
    """Say something privately, and return whether Discord still let us."""
    try:
        await send(interaction, message, private=True)
    except FAILURES as error:
        log.warning("reply not delivered user=%s error=%s", interaction.user.id, error)
        return False
    return True


async def update(interaction: Interaction, message: Message) -> None:
    """Answer a press by replacing the message that it was on, or else its placeholder."""
    payload = await draw(interaction, message)
    request: Callable[[Payload], Awaitable[object]] = partial(_edit_original, interaction)
    if _THINKING in (unanswered := interaction.extras.get(_UNANSWERED, {})):
        # There may be no placeholder, and the pressed message must not go in its stead.
        request = partial(post, interaction, private=unanswered[_THINKING])
    await payload.with_or_without_pictures(request)
    interaction.extras.pop(_THINKING, None)


async def ask(press: Interaction, form: Form) -> None:
    """Open a form, which Discord allows only as the first response to a press."""
    if not await _respond(press, lambda: press.response.send_modal(modal(form))):
        raise Refusal("I was too slow to open the form. Press the button again.")


async def draw(interaction: Interaction, message: Message) -> Payload:
    """Draw a message's pictures, one message at a time for each player, so none fills the queue."""
    async with interaction.client.lock("drawing", interaction.user.id):
        return await prepare(interaction.client.painter, message)


async def post(interaction: Interaction, payload: Payload, private: bool) -> int:
    if not private and places.is_forced_private(interaction):
        raise ForcedPrivate
    message_id, is_private = await _post(interaction, payload, private)
    if is_private and not private:
        await try_delete(interaction, message_id)
        raise ForcedPrivate
    return message_id


async def _post(interaction: Interaction, payload: Payload, private: bool) -> tuple[int, bool]:
    within, extras = interaction.client.within, interaction.extras
    send = interaction.response.send_message
    # A mention in an edit notifies nobody, so a message that pings goes ahead of its pictures.
    first = replace(payload, images={}) if payload.pings else payload
    if first.has_files:
        defer = partial(interaction.response.defer, thinking=True, ephemeral=private)
        await _respond(interaction, defer, {_THINKING: private})
    elif sent := await _respond(interaction, lambda: send(**first.for_send(), ephemeral=private)):
        extras[_ORIGINAL] = sent.message_id
        if payload.has_files:
            await _add_pictures(interaction, payload)
        return sent.message_id or 0, sent.is_ephemeral()
    if extras.get(_THINKING) == private:
        filled = await within(interaction.edit_original_response(**payload.for_edit()))
        del extras[_THINKING]
        extras[_ORIGINAL] = filled.id
        return filled.id, filled.flags.ephemeral
    # A placeholder's visibility cannot change, so one of the wrong kind has to go.
    await drop_placeholder(interaction)
    adding = interaction.followup.send(**payload.for_send(), ephemeral=private, wait=True)
    added = await within(adding)
    return added.id, added.flags.ephemeral


async def _add_pictures(interaction: Interaction, payload: Payload) -> None:
    """Add its pictures to an answer that is whole without them, if Discord takes them."""
    try:
        editing = interaction.edit_original_response(**payload.for_edit())
        await interaction.client.within(editing, if_late=payload.if_late)
    except FAILURES as error:
        log.warning("picture not added user=%s error=%s", interaction.user.id, error)


async def edit(interaction: Interaction, message_id: int, payload: Payload) -> int:
    """Edit a message that was pressed, or that answered the interaction."""
    pressed = interaction.message and interaction.message.id
    if interaction.extras.get(_ORIGINAL, pressed) == message_id:
        await _edit_original(interaction, payload)
    else:
        editing = interaction.followup.edit_message(message_id, **payload.for_edit())
        await interaction.client.within(editing, if_late=payload.if_late)
    return message_id


async def _edit_original(interaction: Interaction, payload: Payload) -> None:
    edit = interaction.response.edit_message
    if interaction.message:
        sets = {_ORIGINAL: interaction.message.id}
        if payload.has_files:
            await _respond(interaction, interaction.response.defer, sets)
        elif await _respond(interaction, lambda: edit(**payload.for_edit()), sets, payload.if_late):
            return
    editing = interaction.edit_original_response(**payload.for_edit())
    await interaction.client.within(editing, if_late=payload.if_late)


async def try_delete(interaction: Interaction, message_id: int) -> None:
    with suppress(*FAILURES):
        await interaction.client.within(
            interaction.delete_original_response()
            if interaction.extras.get(_ORIGINAL) == message_id
            else interaction.followup.delete_message(message_id)
        )


async def drop_placeholder(interaction: Interaction) -> None:
    if interaction.extras.pop(_THINKING, None) is not None:
        # Until the placeholder has been filled, a follow-up would only try to fill it.
        with suppress(*FAILURES):
            await interaction.client.within(interaction.edit_original_response(content="…"))
        with suppress(*FAILURES):
            await interaction.client.within(interaction.delete_original_response())


async def _defer(interaction: Interaction, sets: dict[str, int], **how: bool) -> None:
    """Acknowledge, and only log a failure: a move counts whether or not Discord hears back."""
    try:
        await _respond(interaction, lambda: interaction.response.defer(**how), sets)
    except FAILURES as error:
        log.warning("not acknowledged user=%s error=%s", interaction.user.id, error)


async def _respond(
    interaction: Interaction,
    request: Callable[[], Awaitable[_T]],
    sets: Mapping[str, int] = {},
    if_late: Callable[[], Awaitable[None]] | None = None,
) -> _T | None:
    """Make the one first response, which `sets` some extras. None if it has been made already."""
    extras = interaction.extras
    async with interaction.client.lock("response", interaction.id):
        if interaction.response.is_done() or _ARRIVED in extras:
            return None
        try:
            response = await interaction.client.within(request(), TOO_LATE, if_late)
        except FAILURES as error:
            if getattr(error, "code", None) != ALREADY_ACKNOWLEDGED or _UNANSWERED not in extras:
                extras.setdefault(_UNANSWERED, sets)
                raise
            extras.update({**extras[_UNANSWERED], _ARRIVED: True})
            return None
        extras.update(sets)
        return response
