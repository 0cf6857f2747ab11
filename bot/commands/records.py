"""/export."""

from discord import app_commands

from bot.commands import inputs
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.games import finding
from bot.views import records


@slash(N_("Get a game's moves as a text file"))
@app_commands.describe(game=N_("Which game (default: your current or last one)"))
@app_commands.autocomplete(game=inputs.recent_games)
async def export(interaction: Interaction, game: int | None = None) -> None:
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    row = await finding.choose(ctx, who, game, or_last=True)
    details = await finding.watch(ctx, who, row.id)
    await replies.send(interaction, records.export(details), private=True)
