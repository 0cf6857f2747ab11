"""/leaderboard."""

from discord import app_commands

from bot.commands import inputs
from bot.commands.failures import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services import leaderboards
from bot.views import leaderboards as views


@slash(N_("See who leads in this server"))
@app_commands.guild_only()
@app_commands.choices(variant=inputs.VARIANTS)
async def leaderboard(interaction: Interaction, variant: str | None = None) -> None:
    table = await leaderboards.top(interaction.client.ctx, inputs.visitor(interaction), variant)
    await replies.send(interaction, views.leaderboard(table), private=False)
