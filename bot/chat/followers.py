"""Private copies of a live message, which follow it for as long as their tokens last.

They are edited after the message itself and in the background, so nobody waits for them. Players'
copies go first. Spectators' go one at a time and at a set pace in the whole bot, so a crowd of
them skips moves instead of filling the host's line.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from discord.app_commands import Cooldown

from bot.chat import replies
from bot.chat.client import Client, Follower, Interaction, bookkeeping
from bot.chat.message import Card, Picture
from bot.chat.payload import Payload, prepare
from bot.errors import FAILURES, is_refused
from storage.agenda import Subject
from storage.transaction import Tx

log = logging.getLogger(__name__)

# The whole bot edits at most so many spectators' copies in so many seconds.
SPECTATOR_EDITS, IN_SECONDS = 10, 5
_Load = Callable[[Tx, Subject], Awaitable[Any]]


async def add(interaction: Interaction, subject: Subject, follower: Follower) -> None:
    """Keep a copy up to date from now on, and delete the same person's earlier one."""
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


def remove_pressed(press: Interaction, subject: Subject) -> None:
    """Stop following on the pressed copy, which the answer to the press is about to edit."""
    copies = press.client.followers.get(subject, {})
    follower = copies.get(press.user.id)
    if follower and press.message and follower.message_id == press.message.id:
        del copies[press.user.id]


def update(client: Client, subject: Subject, load: _Load) -> None:
    """Start bringing every copy of a live message up to date."""
    if subject in client.followers:
        client.in_background(_catch_up(client, subject, load))


async def _catch_up(client: Client, subject: Subject, load: _Load) -> None:
    with bookkeeping():
        await _show_players(client, subject, load)
        await _show_spectators(client, subject, load)


async def _show_players(client: Client, subject: Subject, load: _Load) -> None:
    if not (players := _followers(client, subject, are_players=True)):
        return
    async with client.lock("players' copies", subject):
        async with client.ctx.db.read() as tx:
            live = await load(tx, subject)
        draw = partial(prepare, client.painter)
        behind = (user_id for user_id in players if _is_behind(client, subject, user_id, live))
        await asyncio.gather(*(_edit(client, subject, user_id, live, draw) for user_id in behind))


async def _show_spectators(client: Client, subject: Subject, load: _Load) -> None:
    """Put its spectators in the queue, and serve that unless another task already does."""
    queue, serving = client.spectator_queue, client.lock("spectators")
    queue |= {(subject, each): None for each in _followers(client, subject, are_players=False)}
    if serving.locked():
        return
    drawn_for, stills = None, dict[str, bytes | None]()
    async with serving:
        while queue:
            subject, user_id = next(iter(queue))
            await _let_players_go_first(client, subject)
            del queue[subject, user_id]
            async with client.ctx.db.read() as tx:
                live = await load(tx, subject)
            if _is_behind(client, subject, user_id, live):
                if drawn_for != live.message:
                    drawn_for, stills = live.message, {}
                await _edit(client, subject, user_id, live, partial(_prepare_still, client, stills))
                await _keep_pace(client)


async def _let_players_go_first(client: Client, subject: Subject) -> None:
    """Wait for any edit of the message itself, or of its players' copies."""
    async with client.lock(subject):
        pass
    async with client.lock("players' copies", subject):
        pass


async def _keep_pace(client: Client) -> None:
    """Count one edit, and wait until another is allowed."""
    pace = client.cooldowns.setdefault("spectators", Cooldown(SPECTATOR_EDITS, IN_SECONDS))
    pace.update_rate_limit(time.monotonic())
    if not pace.get_tokens(time.monotonic()):
        await asyncio.sleep(pace.get_retry_after(time.monotonic()))
        pace.reset()


def _followers(client: Client, subject: Subject, *, are_players: bool) -> list[int]:
    copies = client.followers.get(subject, {})
    return [user_id for user_id, each in copies.items() if each.is_player == are_players]


def _is_behind(client: Client, subject: Subject, user_id: int, live: Any) -> bool:
    follower = client.followers.get(subject, {}).get(user_id)
    return bool(live and follower and follower.seen != live.message)


async def _edit(
    client: Client,
    subject: Subject,
    user_id: int,
    live: Any,
    draw: Callable[[Card], Awaitable[Payload]],
) -> None:
    """Edit one copy, or forget it if it can follow no longer."""
    copies = client.followers.get(subject, {})
    if not (follower := copies.get(user_id)):
        return
    token = client.tokens.get(follower.message_id)
    card = follower.view(live) if token else None
    if token and card:
        payload = await draw(card)
        try:
            await payload.with_or_without_pictures(
                partial(replies.edit, token, follower.message_id)
            )
        except FAILURES as error:
            log.info("copy not shown user=%s error=%s", user_id, error)
            if not is_refused(error):
                return
        else:
            follower.seen = live.message
            return
    if copies.get(user_id) is follower:
        del copies[user_id]


async def _prepare_still(client: Client, stills: dict[str, bytes | None], card: Card) -> Payload:
    """Draw a card without animation, reusing the `stills` of others who see the same."""
    images = {}
    for picture in (part for part in card.parts if isinstance(part, Picture)):
        if picture.alt not in stills:
            stills[picture.alt] = await client.painter.paint(replace(picture, motion=None))
        if image := stills[picture.alt]:
            images[picture] = image
    return Payload(card, images)
