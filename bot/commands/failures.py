"""The one handler that turns an error into a private reply."""

import logging

import discord
from discord import app_commands

from bot.delivery import replies
from bot.delivery.client import FAILURES, Interaction
from bot.services.errors import Reason, Refusal, StorageError
from bot.views import errors

log = logging.getLogger(__name__)


async def report(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, Refusal):
        note = errors.refusal(error)
    elif isinstance(error, app_commands.TransformerError) and error.type.name == "user":
        note = errors.refusal(Refusal(Reason.NOT_A_MEMBER))
    elif isinstance(error, StorageError):
        log.error("not stored user=%s error=%s", interaction.user.id, error)
        note = errors.not_stored()
    elif isinstance(error, FAILURES):
        log.warning("Discord refused a reply user=%s error=%s", interaction.user.id, error)
        note = errors.apology()
    else:
        log.error("unexpected error user=%s", interaction.user.id, exc_info=error)
        note = errors.apology()
    if interaction.type is not discord.InteractionType.autocomplete:
        await replies.tell(interaction, note)
