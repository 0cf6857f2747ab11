"""Saying, once to each player, what would let the bot do more in a channel."""

from bot.delivery import homes, replies
from bot.delivery.client import Interaction, bookkeeping
from bot.host.application import server_link
from bot.services import visits
from bot.views import errors
from storage.postings import Subject


async def name_what_is_missing(interaction: Interaction) -> None:
    client = interaction.client
    if homes.is_conversation(interaction):
        return
    if homes.is_without_the_bot(interaction):
        note = errors.not_in_server(server_link(client.application_id or 0))
    elif homes.is_closed_thread(interaction):
        note = errors.not_in_thread(client.application_id or 0)
    elif names := homes.lacking(interaction):
        note = errors.missing_permissions(names)
    else:
        return
    home, user_id = homes.of(interaction), interaction.user.id
    with bookkeeping():
        channel = Subject("channel", home.channel_id)
        if await visits.is_first_time(client.ctx, home.guild_id, user_id, channel):
            await replies.tell(interaction, note)
