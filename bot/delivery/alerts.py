"""Calling players to their boards. A game has at most one alert standing."""

import logging

from bot.delivery import channels, replies
from bot.delivery.client import FAILURES, Client, Interaction, bookkeeping
from bot.delivery.payload import Payload
from bot.services import matches, outbox
from bot.views import alerts
from storage.models import Alert, GameRow

log = logging.getLogger(__name__)


async def send_due(client: Client, game_id: int) -> None:
    """Send the game's turn alert or clock warning, if one is due."""
    async with client.lock("game", game_id):
        if claimed := await outbox.claim_call(client.ctx, game_id):
            kind, row = claimed
            assert row.mover_id is not None
            await _call(client, row, row.mover_id, kind)


async def announce(press: Interaction, row: GameRow) -> None:
    """Tell the challenger that their challenge was accepted."""
    async with press.client.lock("game", row.id):
        challenger = row.opponent_of(press.user.id)
        await _call(press.client, row, challenger, "accepted", press)


async def _call(
    client: Client, row: GameRow, user_id: int, kind: alerts.Kind, press: Interaction | None = None
) -> None:
    match = await matches.load(client.ctx, row.id)
    if match is None:
        return
    channel_id, payload = match.row.channel_id, Payload(alerts.call(match, user_id, kind))
    try:
        if press and press.channel_id == channel_id:
            message_id = await replies.post(press, payload, private=False)
        else:
            message_id = await channels.send(client, channel_id, payload)
    except FAILURES as error:
        log.warning("alert failed game=%s error=%s", row.id, error)
        if channels.is_passing(error):
            with bookkeeping():
                await outbox.alert_delayed(client.ctx, row)
        return
    with bookkeeping():
        alert = Alert(row.id, user_id, channel_id, message_id)
        if old := await outbox.alert_posted(client.ctx, alert):
            await channels.try_delete(client, old.channel_id, old.message_id)
