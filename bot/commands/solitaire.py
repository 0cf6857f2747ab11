"""/solitaire."""

from bot.commands import buttons, inputs, limits
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.views import solitaire as views
from bot.views.actions import Action
from engine.solitaire import Solitaire


@slash(N_("Play Seethaipandi, a sowing game for one"))
async def solitaire(interaction: Interaction) -> None:
    await replies.send(interaction, views.invitation(inputs.style(interaction)), private=True)


@buttons.on(Action.SOLITAIRE)
async def sow(press: Interaction, first: int, laps_done: int, laps: int) -> None:
    if laps > 1:
        limits.spend(press, limits.LONG_SOWING)
    now = Solitaire(first).sow(laps_done).sow(laps)
    await replies.update(press, views.progress(now, first, inputs.style(press)))


@buttons.on(Action.SOLITAIRE_AGAIN)
async def again(press: Interaction) -> None:
    await replies.update(press, views.invitation(inputs.style(press)))
