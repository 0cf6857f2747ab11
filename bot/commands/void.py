"""/void."""

from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.games import finding
from bot.services.rankings import voiding
from bot.views import confirmations
from bot.views.actions import Action


@slash(N_("Strike a game from the record and recompute ratings"))
@inputs.in_servers
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(game=N_("The game's number, as on its board and in /history"))
async def void(interaction: Interaction, game: int) -> None:
    details = await finding.watch(interaction.client.ctx, inputs.manager(interaction), game)
    await replies.send(interaction, confirmations.confirm_void(details), private=True)


@buttons.on(Action.VOID)
async def confirm_void(press: Interaction, game_id: int) -> None:
    await replies.acknowledge(press)
    row = await voiding.void(press.client.ctx, inputs.manager(press), game_id)
    await replies.update(press, confirmations.voided(row))
