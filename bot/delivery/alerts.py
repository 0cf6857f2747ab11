"""Calling players to their boards."""

from bot.delivery import channels, live
from bot.delivery.client import FAILURES, Client, is_refusal
from bot.delivery.payload import Payload
from bot.delivery.placing import NotPlaced
from bot.services.games import calls
from bot.services.games.calls import Calling
from bot.views import alerts
from storage.agenda import Item


async def send(client: Client, item: Item) -> None:
    async with client.lock(item.subject):
        calling = await calls.due(client.ctx, item)
        if calling is None:
            return
        try:
            place = await _deliver(client, item, calling)
        except FAILURES as error:
            await calls.missed(client.ctx, calling, for_good=is_refusal(error))
            raise
        if place:
            await calls.made(client.ctx, item, calling, *place)
        else:
            await calls.missed(client.ctx, calling, for_good=True)


async def relink(client: Client, item: Item) -> None:
    """Point a standing call at the board's new place."""
    async with client.lock(item.subject):
        if found := await calls.standing(client.ctx, item):
            calling, alert = found
            payload = Payload(alerts.call(calling))
            await channels.edit(client, alert.channel_id, alert.message_id, payload)


async def _deliver(client: Client, item: Item, calling: Calling) -> tuple[int, int] | None:
    """The channel and the message, or None if there is no way to the player."""
    home = calling.details.posting.home
    if home.posts_unprompted:
        payload, nonce = Payload(alerts.call(calling)), f"call-{item.id}"
        return home.channel_id, await channels.send(client, home.channel_id, payload, nonce)
    outcome = await live.resend(client, item.subject, alerts.on_board(calling))
    if not isinstance(outcome, NotPlaced):
        return home.channel_id, 0
    if outcome.refused:
        return None
    raise ConnectionError("Discord did not take the board")
