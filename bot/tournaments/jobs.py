"""What a tournament does by itself: pairing rounds, and telling its people."""

from contextlib import suppress

import discord

from bot.chat import channels, live
from bot.chat.client import Client
from bot.chat.message import Note
from bot.chat.payload import Payload
from bot.schedule.dispatcher import job, simple_job
from bot.tournaments.rules import alerts, details, rounds
from bot.tournaments.views import alerts as views
from storage.agenda import Item
from storage.messages import Place

simple_job(details.PAIR, rounds.step)


@job(rounds.BRING_DOWN)
async def bring_standings_down(client: Client, item: Item) -> None:
    """Below a new round's boards, which would bury them."""
    await live.bring_down(client, item.subject)


@job(alerts.ANNOUNCE)
async def announce_winner(client: Client, item: Item) -> None:
    async with client.ctx.db.read() as tx:
        found = await details.load(tx, item.subject_id)
    if found is None:
        return
    tournament, place, note = found.tournament, found.message.place, views.announcement(found)
    if tournament.announced_in and tournament.announcement_id:
        with suppress(discord.NotFound):
            posted = (tournament.announced_in, tournament.announcement_id)
            await channels.edit(client, *posted, Payload(note))
    elif message_id := await _post(client, place, note, f"winner-{item.id}"):
        await alerts.announced(client.ctx, item, place.channel_id, message_id)
    else:
        await alerts.not_announced(client.ctx, found)


@job(alerts.REMIND, alerts.POSTPONED, alerts.BYE, alerts.WITHDRAWN, alerts.CALLED_OFF)
@job(alerts.QUALIFIED, alerts.RULED, *alerts.CALLS_TO_PLAY)
async def alert(client: Client, item: Item) -> None:
    for each in await alerts.due(client.ctx, item):
        message_id = None
        if each.user_ids and not each.is_stale:
            note, nonce = views.alert(item.task, each), f"news-{each.items[0].id}"
            message_id = await _post(client, each.details.message.place, note, nonce)
        await alerts.done(client.ctx, each, posted=message_id is not None)


async def _post(client: Client, place: Place, note: Note, nonce: str) -> int | None:
    if not place.can_post:
        return None
    return await channels.try_send(client, place.channel_id, Payload(note), nonce)
