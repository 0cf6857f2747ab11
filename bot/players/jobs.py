"""Finishing an erasure that a restart cut short, or that a file could not take."""

from bot.chat.client import Client
from bot.players.rules import privacy, record
from bot.schedule.dispatcher import job
from storage.agenda import Item


@job(privacy.FINISH_ERASING)
async def finish_erasing(client: Client, _item: Item) -> None:
    await privacy.finish_erasing(client.ctx)


@job(record.CATCH_UP)
async def catch_up(client: Client, _item: Item) -> None:
    await privacy.erase_again(client.ctx, await record.load(client.ctx))
