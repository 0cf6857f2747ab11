"""/games and /history, and replays."""

import asyncio

import discord
from discord import app_commands

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.games.commands import options
from bot.games.rules import finding, lists
from bot.games.views import history as history_views
from bot.games.views import lists as list_views
from bot.i18n import N_


@slash(N_("List your games, challenges and tournaments, and find an opponent or a game to watch"))
async def games(interaction: Interaction) -> None:
    await replies.think(interaction, private=True)
    await games_page(interaction, 0)


@on_press("games")
async def games_page(press: Interaction, page: int) -> None:
    await replies.begin_browsing(press)
    found = await lists.overview(press.client.ctx, inputs.caller(press))
    await replies.update(press, list_views.overview(found, press.user.id, page))


@slash(N_("Browse and replay finished games"))
@app_commands.describe(player=options.WHOSE)
async def history(interaction: Interaction, player: discord.User | None = None) -> None:
    await replies.think(interaction, private=True)
    await history_page(interaction, (player or interaction.user).id, 0)


@on_press("history")
async def history_page(press: Interaction, user_id: int, page: int) -> None:
    await replies.begin_browsing(press)
    found = await lists.history(press.client.ctx, inputs.caller(press), user_id, page)
    await replies.update(press, history_views.history(found))


@on_press("replay")
async def replay(press: Interaction, game_id: int) -> None:
    await replies.think(press, private=True)
    await step(press, game_id, 0, 0)


@on_press("step")
async def step(press: Interaction, game_id: int, number: int, _slot: int) -> None:
    details = await finding.details(press.client.ctx, inputs.caller(press), game_id)
    await replies.update(press, await asyncio.to_thread(history_views.replay, details, number))


@on_press("film")
async def film(press: Interaction, game_id: int) -> None:
    limits.spend(press, limits.FILM)
    ctx = press.client.ctx
    details = await finding.details(ctx, inputs.caller(press), game_id)
    # In a worker, since the one thread that draws boards must not be kept this long.
    drawn = await ctx.workers.run(press.user.id, history_views.filming(details))
    await replies.update(press, history_views.film(details, drawn))
