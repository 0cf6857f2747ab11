"""/leaderboard and /void."""

from typing import cast

from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.failures import slash
from bot.delivery import boards, replies
from bot.delivery.client import Interaction
from bot.i18n import N_, speaking
from bot.services import leaderboards, matches, voiding
from bot.services.leaderboards import Period
from bot.views import board
from bot.views import leaderboards as views
from bot.views.actions import Action


@slash(N_("See who leads in this server"))
@inputs.in_servers
@app_commands.describe(
    variant=inputs.GAME_OPTIONS["variant"], period=N_("Which board (default: all time)")
)
@app_commands.choices(variant=inputs.VARIANTS, period=inputs.choices(views.PERIODS.items()))
async def leaderboard(
    interaction: Interaction, variant: str | None = None, period: str = "all"
) -> None:
    await replies.think(interaction, private=False)
    who = inputs.visitor(interaction)
    table = await leaderboards.page(interaction.client.ctx, who, variant, cast(Period, period), 0)
    with speaking(table.shared_language):
        await replies.send(interaction, views.leaderboard(table, who.id), private=False)


@buttons.on(Action.LEADERBOARD)
async def turn_page(press: Interaction, variant: str, period: str, page: int) -> None:
    await replies.begin_browsing(press)
    who = inputs.visitor(press)
    table = await leaderboards.page(press.client.ctx, who, variant, cast(Period, period), page)
    await replies.update(press, views.leaderboard(table, who.id))


@slash(N_("Strike a game from the record and recompute ratings"))
@inputs.in_servers
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(game=N_("The game's number, as on its board and in /history"))
async def void(interaction: Interaction, game: int) -> None:
    match = await matches.watch(interaction.client.ctx, inputs.manager(interaction), game)
    await replies.send(interaction, board.confirm_void(match), private=True)


@buttons.on(Action.VOID)
async def confirm_void(press: Interaction, game_id: int) -> None:
    await replies.acknowledge(press)
    row = await voiding.void(press.client.ctx, inputs.manager(press), game_id)
    await boards.refresh(press.client, game_id)
    await replies.update(press, board.voided(row))
