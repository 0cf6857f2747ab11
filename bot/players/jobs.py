"""Finishing an erasure that a restart cut short."""

from bot.chat.client import Client
from bot.players.rules import privacy
from bot.schedule.dispatcher import job
from storage.agenda import Item


@job(privacy.FINISH_ERASING)
async def finish_erasing(client: Client, _item: Item) -> None:
    await privacy.finish_erasing(client.ctx)
