"""Keeping each tournament's one standings message current, and announcing its winner."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.delivery import channels, placing, replies
from bot.delivery.client import FAILURES, Client, Interaction, bookkeeping
from bot.delivery.payload import Payload
from bot.services import outbox, tournaments
from bot.views import tournaments as views
from storage.models import Tournament

log = logging.getLogger(__name__)


async def refresh(client: Client, tournament_id: int, press: Interaction | None = None) -> None:
    await _show(client, tournament_id, partial(placing.in_place, client, press))
    if press:
        await replies.name_missing_permissions(press)


async def repost(interaction: Interaction, tournament_id: int) -> None:
    await _show(interaction.client, tournament_id, partial(placing.as_answer, interaction))
    await replies.drop_placeholder(interaction)
    await replies.name_missing_permissions(interaction)


async def _show(
    client: Client, tournament_id: int, ways: Callable[[Tournament], list[placing.Way]]
) -> None:
    async with client.lock("tournament", tournament_id):
        with bookkeeping():
            await _place(client, tournament_id, ways)


async def _place(
    client: Client, tournament_id: int, ways: Callable[[Tournament], list[placing.Way]]
) -> None:
    event = await outbox.claim_standings(client.ctx, tournament_id)
    if event is None:
        return
    old = event.tournament
    placed = await placing.try_each(ways(old), Payload(views.live(event)), old)
    if placed.worth_retrying:
        return
    new = replace(old, channel_id=placed.channel_id, message_id=placed.message_id)
    if new.state == "finished" and not new.announced and event.standings:
        if not await _announce(client, replace(event, tournament=new)):
            return
        new = replace(new, announced=True)
    await outbox.standings_settled(client.ctx, new)
    await placing.retire(client, old, placed)


async def _announce(client: Client, event: tournaments.Event) -> bool:
    """Whether the announcement is dealt with: sent, or refused for good."""
    try:
        # With a nonce, Discord drops a repeat that follows a crash.
        nonce = f"winner-{event.tournament.id}"
        notice = Payload(views.announcement(event))
        await channels.send(client, event.tournament.channel_id, notice, nonce)
    except FAILURES as error:
        log.warning("winner not announced tournament=%s error=%s", event.tournament.id, error)
        return not channels.is_passing(error)
    return True
