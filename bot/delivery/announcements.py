"""Messages to a whole channel, which are sent once and left alone."""

from bot.delivery import channels
from bot.delivery.client import Client
from bot.delivery.payload import Payload
from bot.services import showing
from bot.services.tournaments.entries import TournamentDetails
from bot.views import tournaments
from storage.agenda import Item


async def winner(client: Client, item: Item) -> None:
    drawn = await showing.snapshot(client.ctx, item.subject, asked=False)
    found = drawn and drawn.content
    if isinstance(found, TournamentDetails) and found.standings:
        home = found.posting.home
        if home.posts_unprompted:
            payload = Payload(tournaments.announcement(found))
            await channels.send(client, home.channel_id, payload, f"winner-{item.id}")
