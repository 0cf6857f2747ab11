"""Private copies of a live message, which follow it for as long as their tokens last.

They are edited after the message itself and in the background, so nobody waits for them.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.chat import replies
from bot.chat.client import Client, Follower, Interaction, bookkeeping
from bot.chat.message import Card, Picture
from bot.chat.payload import Payload
from bot.errors import FAILURES, is_refused
from storage.agenda import Subject
from storage.transaction import Tx

log = logging.getLogger(__name__)

AT_ONCE = 5
_Load = Callable[[Tx, Subject], Awaitable[Any]]


async def add(interaction: Interaction, subject: Subject, follower: Follower) -> None:
    """A person has one copy of each, so their earlier one goes."""
    client = interaction.client
    client.tokens.keep(follower.message_id, interaction)
    for followed, copies in list(client.followers.items()):
        if not any(client.tokens.get(each.message_id) for each in copies.values()):
            del client.followers[followed]
    copies = client.followers.setdefault(subject, {})
    old, copies[interaction.user.id] = copies.get(interaction.user.id), follower
    is_another = old and old.message_id != follower.message_id
    if old and is_another and (token := client.tokens.get(old.message_id)):
        await replies.try_delete(token, old.message_id)


def update(client: Client, subject: Subject, load: _Load) -> None:
    if subject in client.followers:
        client.in_background(_catch_up(client, subject, load))


async def _catch_up(client: Client, subject: Subject, load: _Load) -> None:
    """Changes that come meanwhile are shown together, by the next in line."""
    with bookkeeping():
        async with client.lock("followers", subject):
            async with client.ctx.db.read() as tx:
                found = await load(tx, subject)
            copies, drawn = client.followers.get(subject, {}), dict[str, bytes | None]()
            behind = [user for user, each in copies.items() if found and each.seen != found.message]
            for first in range(0, len(behind), AT_ONCE):
                batch = behind[first : first + AT_ONCE]
                await asyncio.gather(*(_edit(client, copies, u, found, drawn) for u in batch))


async def _edit(
    client: Client,
    copies: dict[int, Follower],
    user_id: int,
    found: Any,
    drawn: dict[str, bytes | None],
) -> None:
    follower = copies[user_id]
    token = client.tokens.get(follower.message_id)
    card = follower.view(found) if token else None
    if token and card:
        payload = await _prepare(client, card, drawn)
        try:
            await payload.with_or_without_pictures(
                lambda each: replies.edit(token, follower.message_id, each)
            )
        except FAILURES as error:
            log.info("copy not shown user=%s error=%s", user_id, error)
            if not is_refused(error):
                return
        else:
            follower.seen = found.message
            return
    if copies.get(user_id) is follower:
        del copies[user_id]


async def _prepare(client: Client, card: Card, drawn: dict[str, bytes | None]) -> Payload:
    """A still is drawn once for all who see the same, and one at a time in the whole bot."""
    images = {}
    for picture in (part for part in card.parts if isinstance(part, Picture)):
        async with client.lock("drawing for followers"):
            if picture.alt not in drawn:
                drawn[picture.alt] = await client.painter.paint(replace(picture, motion=None))
        if image := drawn[picture.alt]:
            images[picture] = image
    return Payload(card, images)
