"""Answering a command or a press."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.delivery.client import FAILURES, Interaction
from bot.delivery.payload import Payload, prepare
from bot.views import errors
from bot.views.message import Card, Message

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# Discord allows three seconds, the trips there and back included.
ACKNOWLEDGE_AFTER = 1.5
# Set in `interaction.extras` while Discord shows "thinking": to whether that is private.
_THINKING = "thinking"


async def think(interaction: Interaction, *, private: bool) -> None:
    """Acknowledge at once, with a placeholder that the answer will fill."""
    if not interaction.response.is_done():
        await interaction.response.defer(thinking=True, ephemeral=private)
        interaction.extras[_THINKING] = private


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


async def acknowledge(interaction: Interaction) -> None:
    """Acknowledge a press at once, leaving its message as it is."""
    await interaction.response.defer()


async def begin_browsing(press: Interaction) -> None:
    """Before `update`: a shared message stays as it is, and the presser gets a copy to browse."""
    if press.response.is_done():
        return
    if press.message and press.message.flags.ephemeral:
        await acknowledge(press)
    else:
        await think(press, private=True)


async def send(interaction: Interaction, message: Message, *, private: bool) -> int:
    """Answer with a new message, and return its id."""
    if isinstance(message, Card):
        await think(interaction, private=private)
    return await post(interaction, await prepare(interaction.client.painter, message), private)


async def tell(interaction: Interaction, message: Message) -> None:
    """Say something privately, if Discord still lets us."""
    try:
        await send(interaction, message, private=True)
    except FAILURES as error:
        log.warning("reply not delivered user=%s error=%s", interaction.user.id, error)


async def update(interaction: Interaction, message: Message) -> None:
    """Answer a press by replacing the message that it was on, or else its placeholder."""
    if not interaction.response.is_done():
        await acknowledge(interaction)
    payload = await prepare(interaction.client.painter, message)
    await interaction.edit_original_response(**payload.for_edit())
    interaction.extras.pop(_THINKING, None)


async def post(interaction: Interaction, payload: Payload, private: bool) -> int:
    if not interaction.response.is_done():
        sent = await interaction.response.send_message(**payload.for_send(), ephemeral=private)
        return sent.message_id or 0
    if interaction.extras.get(_THINKING) == private:
        filled = await interaction.edit_original_response(**payload.for_edit())
        del interaction.extras[_THINKING]
        return filled.id
    # A placeholder's visibility cannot change, so one of the wrong kind has to go.
    await drop_placeholder(interaction)
    added = await interaction.followup.send(**payload.for_send(), ephemeral=private, wait=True)
    return int(added.id)


async def drop_placeholder(interaction: Interaction) -> None:
    if interaction.extras.pop(_THINKING, None) is not None:
        # Until the placeholder has been filled, a follow-up would only try to fill it.
        with suppress(*FAILURES):
            await interaction.edit_original_response(content="…")
        with suppress(*FAILURES):
            await interaction.delete_original_response()


def lacking(interaction: Interaction, *also: str) -> list[str]:
    """The permissions that the bot needs here and does not have."""
    if interaction.guild_id is None:
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    needed = dict.fromkeys(("view_channel", sending, "attach_files", *also))
    return [name for name in needed if not getattr(interaction.app_permissions, name)]


async def name_missing_permissions(interaction: Interaction) -> None:
    """Say it once to each player, so that a channel that stays as it is can be played in."""
    names, told = lacking(interaction), interaction.client.told_of_permissions
    occasion = (interaction.channel_id, interaction.user.id, *names)
    if names and occasion not in told:
        told.append(occasion)
        await tell(interaction, errors.missing_permissions(names))
