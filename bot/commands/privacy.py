"""/privacy."""

import asyncio

from bot.commands import buttons, limits
from bot.commands.slash import slash
from bot.delivery import replies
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
    limits.spend(press, limits.EXPORT)
    await replies.think(press, private=True)
    tables = await service.export(press.client.ctx, press.user.id)
    await replies.send(press, await asyncio.to_thread(views.data, tables), private=True)


@buttons.on(Action.ERASE)
async def erase(press: Interaction, confirmed: int) -> None:
    await replies.acknowledge(press)
    if confirmed:
        limits.spend(press, limits.ERASURE)
        await service.erase(press.client.ctx, press.user.id)
    await replies.update(press, views.erased() if confirmed else views.confirm_erase())
