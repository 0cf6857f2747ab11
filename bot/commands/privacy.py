"""/privacy."""

import asyncio

from bot.commands import buttons
from bot.commands.slash import slash
from bot.delivery import channels, replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services import privacy as service
from bot.views import privacy as views
from bot.views.actions import Action


@slash(N_("See, download or erase what is stored about you"))
async def privacy(interaction: Interaction) -> None:
    await replies.send(interaction, views.notice(), private=True)


@buttons.on(Action.MY_DATA)
async def my_data(press: Interaction) -> None:
    await replies.think(press, private=True)
    tables = await service.export(press.client.ctx, press.user.id)
    await replies.send(press, await asyncio.to_thread(views.data, tables), private=True)


@buttons.on(Action.ERASE)
async def erase(press: Interaction, confirmed: int) -> None:
    await replies.acknowledge(press)
    if confirmed:
        for row in await service.erase(press.client.ctx, press.user.id):
            if row.message_id:
                await channels.try_delete(press.client, row.channel_id, row.message_id)
    await replies.update(press, views.erased() if confirmed else views.confirm_erase())
