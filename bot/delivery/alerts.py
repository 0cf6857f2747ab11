"""Calling players to their boards."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery import channels, homes, live
from bot.delivery.client import FAILURES, Client, is_refusal, until_noted
from bot.delivery.payload import Payload
from bot.delivery.placing import NotPlaced
from bot.services.games import calls, clocks
from bot.services.games.calls import Calling
from bot.views import alerts
from storage.agenda import Item
from storage.clocks import Pause


async def send(client: Client, item: Item) -> None:
    async with client.lock(item.subject):
        calling = await calls.due(client.ctx, item)
        if calling is None:
            return
        if await _is_shut_out(client, calling):
            await clocks.hold(client.ctx, calling.details.stored, Pause.HIDDEN)
            return
        try:
            place = await _deliver(client, item, calling)
        except FAILURES as error:
            await calls.missed(client.ctx, calling, for_good=is_refusal(error))
            raise
        if place:
            await until_noted(partial(calls.made, client.ctx, item, calling, *place))
        else:
            await calls.missed(client.ctx, calling, for_good=True)


async def relink(client: Client, item: Item) -> None:
    """Point a standing call at the board's new place."""
    async with client.lock(item.subject):
        if found := await calls.standing(client.ctx, item):
            calling, alert = found
            payload = Payload(alerts.call(calling))
            with suppress(discord.NotFound):
                await channels.edit(client, alert.channel_id, alert.message_id, payload)


async def _is_shut_out(client: Client, calling: Calling) -> bool:
    """Discord takes a mention of someone who may not see the channel, and tells them nothing."""
    home = calling.details.posting.home
    if calling.call in ("turn", "paired") and calling.details.clock and home.posts_unprompted:
        with suppress(*FAILURES):
            seeing = homes.can_see(client, home, calling.user_id)
            return await client.within(seeing, homes.QUICK) is False
    return False


async def _deliver(client: Client, item: Item, calling: Calling) -> tuple[int, int] | None:
    """The channel and the message, or None if there is no way to the player."""
    home, nonce = calling.details.posting.home, f"call-{item.id}"
    if calling.dm_language:
        try:
            dm = await client.within(client.create_dm(discord.Object(calling.user_id)))
            payload = Payload(alerts.call(replace(calling, language=calling.dm_language)))
            return dm.id, await channels.send(client, dm.id, payload, nonce)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            await calls.dm_refused(client.ctx, calling.user_id)
    if home.posts_unprompted:
        payload = Payload(alerts.call(calling))
        return home.channel_id, await channels.send(client, home.channel_id, payload, nonce)
    outcome = await live.resend(client, item.subject, alerts.on_board(calling))
    if not isinstance(outcome, NotPlaced):
        return home.channel_id, 0
    if outcome.refused:
        return None
    raise ConnectionError("Discord did not take the board")
