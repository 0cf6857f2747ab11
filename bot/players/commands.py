"""/settings and /privacy."""

import asyncio

import discord
from discord import app_commands

from bot import i18n
from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.games.rules import blocks
from bot.i18n import N_
from bot.players import views
from bot.players.rules import privacy as privacy_rules
from bot.players.rules.settings import change


@slash(N_("See or change your boards, alerts and language"))
@app_commands.describe(
    boards=N_("How boards are shown"),
    alerts=N_("Whether to be notified when it is your turn"),
    language=N_("The language of your private replies and alerts"),
    dm=N_("Whether turn alerts and results come by direct message"),
    block=N_("Someone who may no longer challenge you or be matched with you"),
    unblock=N_("Someone to take off your blocked list"),
)
@app_commands.choices(boards=inputs.choices(views.STYLES.items()), language=inputs.LANGUAGES)
async def settings(
    interaction: Interaction,
    boards: str | None = None,
    alerts: bool | None = None,
    language: str | None = None,
    dm: bool | None = None,
    block: discord.User | None = None,
    unblock: discord.User | None = None,
) -> None:
    await replies.think(interaction, private=True)
    ctx, user_id = interaction.client.ctx, interaction.user.id
    if unblock:
        await blocks.unblock(ctx, user_id, unblock.id)
    if block:
        await blocks.block(ctx, user_id, block.id)
    changes = inputs.given(boards=boards, alerts=alerts, language=language)
    if dm is not None:
        changes |= {"by_dm": dm, "dm_refused": False}
    chosen, blocked = await change(ctx, user_id, **changes)
    with i18n.speaking(chosen.language or interaction.locale.value):
        await replies.send(interaction, views.of_player(chosen, blocked), private=True)


@slash(N_("See, download or erase what is stored about you"))
async def privacy(interaction: Interaction) -> None:
    for note in views.notice():
        await replies.send(interaction, note, private=True)


@on_press("my_data")
async def my_data(press: Interaction) -> None:
    limits.spend(press, limits.EXPORT)
    await replies.think(press, private=True)
    tables = await privacy_rules.export(press.client.ctx, press.user.id)
    await replies.send(press, await asyncio.to_thread(views.data, tables), private=True)


@on_press("erase")
async def erase(press: Interaction, confirmed: int) -> None:
    if confirmed:
        limits.spend(press, limits.ERASURE)
        await privacy_rules.erase(press.client.ctx, press.user.id)
    await replies.update(press, views.erased() if confirmed else views.confirm_erase())
