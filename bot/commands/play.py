"""/play."""

from collections.abc import Awaitable
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.commands import inputs
from bot.commands.slash import slash
from bot.delivery import boards, replies, threads
from bot.delivery.client import Interaction
from bot.delivery.computer import respond
from bot.i18n import N_
from bot.services import computer
from bot.views import variants
from storage.models import First, GameRow


@slash(N_("Play against the computer"))
@app_commands.describe(level=N_("How strong the computer is (default: 3)"), **inputs.GAME_OPTIONS)
@app_commands.choices(variant=inputs.READY_MADE, first=inputs.FIRST)
@app_commands.choices(level=[Choice(name=name, value=n) for n, name in variants.LEVELS.items()])
async def play(
    interaction: Interaction,
    variant: str | None = None,
    level: int = computer.DEFAULT_LEVEL,
    seeds: inputs.Seeds | None = None,
    pits: inputs.Pits | None = None,
    first: str = "random",
    rounds: inputs.Rounds | None = None,
) -> None:
    options = {"seeds": seeds, "pits": pits, "rounds": rounds}
    await start(interaction, variant, options, cast(First, first), level)


async def start(
    interaction: Interaction,
    variant: str | None = None,
    options: dict[str, int | None] | None = None,
    first: First = "me",
    level: int = computer.DEFAULT_LEVEL,
) -> None:
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    await begin(interaction, computer.start(ctx, who, variant, options or {}, first, level))


async def begin(interaction: Interaction, starting: Awaitable[GameRow]) -> None:
    row = await replies.in_time(interaction, starting)
    await replies.think(interaction, private=False)
    client = interaction.client
    await respond(client, row.id)
    if await threads.wanted(interaction):
        await threads.open_in_reply(interaction, row.id)
        await boards.refresh(client, row.id)
    else:
        await boards.repost(interaction, row.id)
