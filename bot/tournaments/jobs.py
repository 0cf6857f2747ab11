"""What a tournament does by itself: pairing rounds, and telling its people."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat import channels, live, places
from bot.chat.client import Client
from bot.chat.message import Note
from bot.chat.payload import Payload
from bot.errors import DMS_CLOSED, is_refused
from bot.games.rules import alerts as game_alerts
from bot.schedule.dispatcher import job, simple_job
from bot.schedule.loops import until_stored
from bot.tournaments.rules import alerts, calls, details, rounds
from bot.tournaments.views import alerts as views
from bot.tournaments.views import calls as call_views
from storage.agenda import Item
from storage.messages import Place

simple_job(details.PAIR, rounds.step)


@job(rounds.BRING_DOWN)
async def bring_standings_down(client: Client, item: Item) -> None:
    """Post the standings again below a new round's boards, which would bury them."""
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


@job(game_alerts.GAMES_BEGUN)
async def call_to_games(client: Client, item: Item) -> None:
    """Call by DM those who asked for that or are shut out, and the rest in one message."""
    due = await calls.due(client.ctx, item)
    if due is None:
        return
    league, waiting = due
    tournament, place, in_channel = league.tournament, league.message.place, []
    for call in waiting:
        user_id = call.item.user_id
        is_shut_out = await places.can_use(client, place, user_id) is False
        is_sent = False
        if call.prefers_dm or is_shut_out or not place.can_post:
            note = call_views.call(tournament, [user_id], call.dm_language)
            is_sent = await _dm(client, user_id, note, f"begun-{call.item.id}")
        if is_sent or is_shut_out:
            await until_stored(client.ctx.db, partial(calls.note, tournament, [call], is_sent))
        else:
            in_channel.append(call)
    if in_channel:
        user_ids = [call.item.user_id for call in in_channel]
        note = call_views.call(tournament, user_ids, league.message.language)
        is_sent = bool(await _post(client, place, note, f"news-{in_channel[0].item.id}"))
        await until_stored(client.ctx.db, partial(calls.note, tournament, in_channel, is_sent))


async def _dm(client: Client, user_id: int, note: Note, nonce: str) -> bool:
    try:
        dm = await client.within(client.create_dm(discord.Object(user_id)))
        await channels.send(client, dm.id, Payload(note), nonce)
    except discord.HTTPException as error:
        if not is_refused(error):
            raise
        if error.code in DMS_CLOSED:
            await game_alerts.dm_refused(client.ctx, user_id)
        return False
    return True


async def _post(client: Client, place: Place, note: Note, nonce: str) -> int | None:
    if not place.can_post:
        return None
    return await channels.try_send(client, place.channel_id, Payload(note), nonce)
