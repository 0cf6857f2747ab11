"""/bar."""

import discord
from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.club import barring
from bot.services.errors import Reason, Refusal
from bot.views import bars as views
from bot.views.actions import Action


@slash(N_("Bar a player from challenges, tournaments and leaderboards, or lift a bar"))
@inputs.in_servers
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(player=N_("Who (default: list those who are barred)"))
async def bar(interaction: Interaction, player: discord.User | None = None) -> None:
    ctx, guild_id = interaction.client.ctx, inputs.manager(interaction).guild_id
    if player and player.bot:
        raise Refusal(Reason.BAR_A_BOT)
    await replies.think(interaction, private=True)
    if player:
        card = views.confirm(await barring.case(ctx, guild_id, player.id))
    else:
        card = views.of_server(await barring.of_server(ctx, guild_id), 0)
    await replies.send(interaction, card, private=True)


@buttons.on(Action.BAR)
async def confirm(press: Interaction, user_id: int, void: int) -> None:
    await replies.acknowledge(press)
    await barring.bar(press.client.ctx, inputs.manager(press).guild_id, user_id, void=bool(void))
    await replies.update(press, views.barred(user_id, void=bool(void)))


@buttons.on(Action.LIFT)
async def lift(press: Interaction, user_id: int) -> None:
    await replies.acknowledge(press)
    await barring.lift(press.client.ctx, inputs.manager(press).guild_id, user_id)
    await replies.update(press, views.lifted(user_id))


@buttons.on(Action.BARS)
async def turn_page(press: Interaction, page: int) -> None:
    await replies.acknowledge(press)
    bars = await barring.of_server(press.client.ctx, inputs.manager(press).guild_id)
    await replies.update(press, views.of_server(bars, page))
