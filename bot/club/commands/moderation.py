"""/bar with its report on a player, and /void."""

import discord
from discord import app_commands

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.club.rules import evidence, moderation
from bot.club.views import evidence as evidence_views
from bot.club.views import moderation as views
from bot.context import Refusal
from bot.i18n import N_


@slash(N_("Bar a player from challenges, tournaments and leaderboards, or lift a bar"))
@inputs.in_servers
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(player=N_("Who (default: list those who are barred)"))
async def bar(interaction: Interaction, player: discord.User | None = None) -> None:
    ctx, manager = interaction.client.ctx, inputs.manager(interaction)
    if player and player.bot:
        raise Refusal("Bots have no challenges or ratings to be barred from. Name a person.")
    await replies.think(interaction, private=True)
    if player:
        card = views.confirm(await moderation.case(ctx, manager, player.id))
    else:
        card = views.of_server(await moderation.of_server(ctx, manager.guild_id), 0)
    await replies.send(interaction, card, private=True)


@on_press("bar")
async def confirm(press: Interaction, user_id: int, void: int) -> None:
    manager = inputs.manager(press)
    organised, spares = await moderation.bar(press.client.ctx, manager, user_id, void=bool(void))
    await replies.update(press, views.barred(user_id, organised, void=bool(void), spares=spares))


@on_press("evidence")
async def report(press: Interaction, user_id: int, variant: str) -> None:
    manager = inputs.manager(press)
    limits.spend(press, limits.REPORT)
    await replies.think(press, private=True)
    found = await evidence.report(press.client.ctx, manager, user_id, variant)
    await replies.send(press, evidence_views.report(found), private=True)


@on_press("lift")
async def lift(press: Interaction, user_id: int) -> None:
    await moderation.lift(press.client.ctx, inputs.manager(press).guild_id, user_id)
    await replies.update(press, views.lifted(user_id))


@on_press("bars")
async def turn_page(press: Interaction, page: int) -> None:
    bars = await moderation.of_server(press.client.ctx, inputs.manager(press).guild_id)
    await replies.update(press, views.of_server(bars, page))


@slash(N_("Strike a game from the record and recompute ratings"))
@inputs.in_servers
@app_commands.default_permissions(manage_guild=True)
@app_commands.describe(game=N_("The game's number, as on its board and in /history"))
async def void(interaction: Interaction, game: int) -> None:
    manager = inputs.manager(interaction)
    preview = await moderation.preview_void(interaction.client.ctx, manager, game)
    await replies.send(interaction, views.confirm_void(game, preview), private=True)


@on_press("void")
async def confirm_void(press: Interaction, game_id: int) -> None:
    game = await moderation.void(press.client.ctx, inputs.manager(press), game_id)
    await replies.update(press, views.voided(game))
