"""/profile, /history and replays."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.commands import buttons, inputs, limits
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_, speaking
from bot.services.games import finding
from bot.services.rankings import profiles
from bot.views import profiles as views
from bot.views.actions import Action

_WHO = N_("Whose (default: yours)")


@slash(N_("See a player's ratings and record"))
@inputs.in_servers
@app_commands.describe(player=_WHO)
async def profile(interaction: Interaction, player: discord.User | None = None) -> None:
    await replies.think(interaction, private=False)
    user = player or interaction.user
    found = await profiles.profile(interaction.client.ctx, inputs.visitor(interaction), user.id)
    found = replace(found, names=found.names | {user.id: user.display_name})
    with speaking(found.shared_language):
        card = views.profile(found, inputs.style(interaction))
    await replies.send(interaction, card, private=False)


@buttons.on(Action.PROFILE)
async def chart(press: Interaction, user_id: int, variant: str) -> None:
    await replies.begin_browsing(press)
    found = await profiles.profile(press.client.ctx, inputs.visitor(press), user_id, variant)
    await replies.update(press, views.profile(found, inputs.style(press)))


@slash(N_("Browse and replay finished games"))
@app_commands.describe(player=_WHO)
async def history(interaction: Interaction, player: discord.User | None = None) -> None:
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    found = await profiles.history(ctx, who, player.id if player else who.id, 0)
    await replies.send(interaction, views.history(found), private=True)


@buttons.on(Action.HISTORY)
async def history_page(press: Interaction, user_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    found = await profiles.history(press.client.ctx, inputs.visitor(press), user_id, page)
    await replies.update(press, views.history(found))


@buttons.on(Action.REPLAY)
async def replay(press: Interaction, game_id: int) -> None:
    await replies.think(press, private=True)
    await step(press, game_id, 0, 0)


@buttons.on(Action.STEP)
async def step(press: Interaction, game_id: int, number: int, _slot: int) -> None:
    details = await finding.watch(press.client.ctx, inputs.visitor(press), game_id)
    await replies.update(press, views.replay(details, number))


@buttons.on(Action.FILM)
async def film(press: Interaction, game_id: int) -> None:
    limits.spend(press, limits.FILM)
    await replies.acknowledge(press)
    ctx = press.client.ctx
    details = await finding.watch(ctx, inputs.visitor(press), game_id)
    # In a worker, since the one thread that draws boards must not be kept this long.
    drawn = await ctx.thinker.run(press.user.id, views.filming(details))
    await replies.update(press, views.film(details, drawn))
