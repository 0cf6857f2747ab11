"""/solitaire."""

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.i18n import N_
from bot.learning.views import solitaire as views
from engine.solitaire import Solitaire


@slash(N_("Play Seethaipandi, a sowing game for one"))
async def solitaire(interaction: Interaction) -> None:
    await replies.send(interaction, views.invitation(inputs.style(interaction)), private=True)


@on_press("solitaire")
async def sow(press: Interaction, first: int, laps_done: int, laps: int) -> None:
    if laps > 1:
        limits.spend(press, limits.LONG_SOWING)
    now = Solitaire(first).sow(laps_done).sow(laps)
    await replies.update(press, views.progress(now, first, inputs.style(press)))


@on_press("solitaire_again")
async def again(press: Interaction) -> None:
    await replies.update(press, views.invitation(inputs.style(press)))
