"""Voiding a barred player's games, and rating later games again."""

from bot.chat.client import Client
from bot.club.rules import moderation
from bot.schedule.dispatcher import job
from storage.agenda import Item


@job(moderation.RERATE)
async def rerate(client: Client, item: Item) -> None:
    await moderation.rerate(client.ctx, item.subject_id)
