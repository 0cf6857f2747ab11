"""/leaderboard and /profile."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands

from bot.chat import inputs, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.games.commands import options
from bot.games.rules.visibility import Readers
from bot.i18n import N_, speaking
from bot.rankings.rules import leaderboards, profiles, titles
from bot.rankings.rules.leaderboards import Period
from bot.rankings.views import leaderboards as leaderboard_views
from bot.rankings.views import profiles as profile_views
from bot.rankings.views import titles as title_views

_WINNERS = "winners"
_BOARDS = [*leaderboard_views.PERIODS.items(), (_WINNERS, leaderboard_views.WINNERS)]


@slash(N_("See who leads in this server"))
@inputs.in_servers
@app_commands.describe(
    variant=options.ONE_OF_THE_GAMES, period=N_("Which board (default: all time)")
)
@app_commands.choices(variant=options.VARIANTS, period=inputs.choices(_BOARDS))
async def leaderboard(
    interaction: Interaction, variant: str | None = None, period: str = "all"
) -> None:
    await replies.think(interaction, private=False)
    who = inputs.caller(interaction)
    if period == _WINNERS:
        roll = await titles.roll(interaction.client.ctx, who, Readers.around(who), 0)
        with speaking(roll.shared_language):
            await replies.send(
                interaction, title_views.roll(roll, variant or "", "all"), private=False
            )
        return
    table = await leaderboards.page(interaction.client.ctx, who, variant, cast(Period, period), 0)
    with speaking(table.shared_language):
        await replies.send(interaction, leaderboard_views.leaderboard(table, who.id), private=False)


@on_press("leaderboard")
async def turn_page(press: Interaction, variant: str, period: str, page: int) -> None:
    await replies.begin_browsing(press)
    who = inputs.caller(press)
    table = await leaderboards.page(press.client.ctx, who, variant, cast(Period, period), page)
    await replies.update(press, leaderboard_views.leaderboard(table, who.id, private=True))


@on_press("past_winners")
async def past_winners(press: Interaction, variant: str, period: str, page: int) -> None:
    """Show a page of past winners. `variant` and `period` name the leaderboard to go back to."""
    await replies.begin_browsing(press)
    who = inputs.caller(press)
    roll = await titles.roll(press.client.ctx, who, who, page)
    await replies.update(press, title_views.roll(roll, variant, period))


@slash(N_("See a player's ratings and record"))
@inputs.in_servers
@app_commands.describe(player=options.WHOSE)
async def profile(interaction: Interaction, player: discord.User | None = None) -> None:
    await replies.think(interaction, private=False)
    who, user = inputs.caller(interaction), player or interaction.user
    found = await profiles.profile(interaction.client.ctx, who, Readers.around(who), user.id)
    found = replace(found, names=found.names | {user.id: user.display_name})
    with speaking(found.shared_language):
        card = profile_views.profile(found, inputs.style(interaction))
    await replies.send(interaction, card, private=False)


@on_press("profile")
async def chart(press: Interaction, user_id: int, variant: str) -> None:
    await replies.begin_browsing(press)
    who = inputs.caller(press)
    found = await profiles.profile(press.client.ctx, who, who, user_id, variant)
    await replies.update(press, profile_views.profile(found, inputs.style(press)))
