"""/leaderboard."""

from typing import cast

from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_, speaking
from bot.services.club import honours
from bot.services.rankings import leaderboards
from bot.services.rankings.leaderboards import Period
from bot.views import honours as honour_views
from bot.views import leaderboards as views
from bot.views.actions import Action

_WINNERS = "winners"
_BOARDS = [*views.PERIODS.items(), (_WINNERS, views.WINNERS)]


@slash(N_("See who leads in this server"))
@inputs.in_servers
@app_commands.describe(
    variant=inputs.GAME_OPTIONS["variant"], period=N_("Which board (default: all time)")
)
@app_commands.choices(variant=inputs.VARIANTS, period=inputs.choices(_BOARDS))
async def leaderboard(
    interaction: Interaction, variant: str | None = None, period: str = "all"
) -> None:
    await replies.think(interaction, private=False)
    who = inputs.visitor(interaction)
    if period == _WINNERS:
        roll = await honours.roll(interaction.client.ctx, who, 0)
        with speaking(roll.shared_language):
            await replies.send(interaction, honour_views.roll(roll), private=False)
        return
    table = await leaderboards.page(interaction.client.ctx, who, variant, cast(Period, period), 0)
    with speaking(table.shared_language):
        await replies.send(interaction, views.leaderboard(table, who.id), private=False)


@buttons.on(Action.LEADERBOARD)
async def turn_page(press: Interaction, variant: str, period: str, page: int) -> None:
    await replies.begin_browsing(press)
    who = inputs.visitor(press)
    table = await leaderboards.page(press.client.ctx, who, variant, cast(Period, period), page)
    await replies.update(press, views.leaderboard(table, who.id, private=True))


@buttons.on(Action.WINNERS)
async def past_winners(press: Interaction, page: int) -> None:
    await replies.begin_browsing(press)
    roll = await honours.roll(press.client.ctx, inputs.visitor(press), page)
    await replies.update(press, honour_views.roll(roll))
