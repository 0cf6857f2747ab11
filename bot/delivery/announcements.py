"""What a tournament says in its channel, beside its standings."""

from contextlib import suppress

import discord

from bot.delivery import channels
from bot.delivery.client import FAILURES, Client, is_refusal
from bot.delivery.payload import Payload
from bot.services import showing
from bot.services.tournaments import news, results
from bot.services.tournaments.details import TournamentDetails
from bot.views import tournament_news
from bot.views.message import Note
from storage.agenda import Item
from storage.postings import Home


async def winner(client: Client, item: Item) -> None:
    drawn = await showing.snapshot(client.ctx, item.subject, asked=False)
    found = drawn and drawn.content
    if not isinstance(found, TournamentDetails):
        return
    tournament, home = found.tournament, found.posting.home
    note = tournament_news.announcement(found)
    if tournament.announced_in and tournament.announcement_id:
        with suppress(discord.NotFound):
            place = (tournament.announced_in, tournament.announcement_id)
            await channels.edit(client, *place, Payload(note))
    elif message_id := await _post(client, home, note, f"winner-{item.id}"):
        await results.announced(client.ctx, item, home.channel_id, message_id)
    else:
        await results.not_announced(client.ctx, found)


async def tell(client: Client, item: Item) -> None:
    for each in await news.due(client.ctx, item):
        message_id = None
        if each.user_ids and not each.is_stale:
            note, nonce = tournament_news.call(item.task, each), f"news-{each.items[0].id}"
            message_id = await _post(client, each.details.posting.home, note, nonce)
        await news.done(client.ctx, each, posted=message_id is not None)


async def _post(client: Client, home: Home, note: Note, nonce: str) -> int | None:
    """The message's id, or None if the channel is closed to the bot."""
    if not home.posts_unprompted:
        return None
    try:
        return await channels.send(client, home.channel_id, Payload(note), nonce)
    except FAILURES as error:
        if not is_refusal(error):
            raise
    return None
