"""/settings."""

from typing import Any

import discord
from discord import app_commands

from bot import i18n
from bot.commands import inputs
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services import preferences
from bot.services.games import blocks
from bot.views import preferences as views

_AUTOMATIC = "auto"
LANGUAGES = inputs.choices(
    [
        (_AUTOMATIC, views.AUTOMATIC),
        *((code, views.language_name(code)) for code in i18n.catalogues()),
    ]
)


@slash(N_("See or change your boards, alerts and language"))
@app_commands.describe(
    boards=N_("How boards are shown"),
    alerts=N_("Whether to be notified when it is your turn"),
    language=N_("The language of your private replies and alerts"),
    dm=N_("Whether turn alerts and results come by direct message"),
    block=N_("Someone who may no longer challenge you or be matched with you"),
    unblock=N_("Someone to take off your blocked list"),
)
@app_commands.choices(boards=inputs.choices(views.STYLES.items()), language=LANGUAGES)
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
    changes = given(boards=boards, alerts=alerts, language=language)
    if dm is not None:
        changes |= {"by_dm": dm, "dm_refused": False}
    chosen = await preferences.change_player(ctx, user_id, **changes)
    blocked = await blocks.of_player(ctx, user_id)
    with i18n.speaking(chosen.language or interaction.locale.value):
        await replies.send(interaction, views.of_player(chosen, blocked), private=True)


def given(**options: Any) -> dict[str, Any]:
    return {
        name: None if value == _AUTOMATIC else value
        for name, value in options.items()
        if value is not None
    }
