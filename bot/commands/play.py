"""/play."""

from collections.abc import Awaitable
from dataclasses import replace
from typing import cast

from discord import app_commands
from discord.app_commands import Choice

from bot.commands import boards, inputs
from bot.commands.slash import slash
from bot.delivery import homes, replies
from bot.delivery.client import Interaction
from bot.delivery.computer import respond
from bot.i18n import N_
from bot.services.computer import opponent
from bot.services.context import Visitor
from bot.views import variants
from engine import Game, Side
from storage.challenges import First
from storage.games import StoredGame


@slash(N_("Play against the computer"))
@app_commands.describe(
    level=N_("How strong the computer is (default: 3)"),
    private=N_("Whether only you see the game (default: no)"),
    **inputs.GAME_OPTIONS,
)
@app_commands.choices(variant=inputs.TO_PLAY, first=inputs.FIRST)
@app_commands.choices(level=[Choice(name=name, value=n) for n, name in variants.LEVELS.items()])
async def play(
    interaction: Interaction,
    variant: str | None = None,
    level: int = opponent.DEFAULT_LEVEL,
    seeds: inputs.Seeds | None = None,
    pits: inputs.Pits | None = None,
    first: str = "random",
    rounds: inputs.Rounds | None = None,
    private: bool = False,
) -> None:
    options = {"seeds": seeds, "pits": pits, "rounds": rounds}
    await start(interaction, variant, options, cast(First, first), level, private)


async def start(
    interaction: Interaction,
    variant: str | None = None,
    options: dict[str, int | None] | None = None,
    first: First = "me",
    level: int = opponent.DEFAULT_LEVEL,
    private: bool = False,
) -> None:
    ctx, who = interaction.client.ctx, await _seated(interaction, private)
    await _begin(interaction, opponent.start(ctx, who, variant, options or {}, first, level))


async def again(press: Interaction, finished: StoredGame) -> None:
    who = await _seated(press, bool(press.message and press.message.flags.ephemeral))
    await _begin(press, opponent.again(press.client.ctx, who, finished))


async def from_position(press: Interaction, game: Game, level: int) -> None:
    """The player takes the side to move. The game is as private as the study board was."""
    who = await _seated(press, private=press.guild_id is not None or homes.is_conversation(press))
    first: First = "me" if game.turn is Side.SOUTH else "opponent"
    ctx, rules = press.client.ctx, str(game.rules)
    await _begin(press, opponent.start(ctx, who, rules, {}, first, level, game.notation()))


async def _seated(interaction: Interaction, private: bool) -> Visitor:
    if not private:
        await homes.check_games_belong(interaction)
    who = inputs.visitor(interaction)
    return (
        replace(who, home=replace(who.home, reach="private"))
        if private or homes.is_forced_private(interaction)
        else who
    )


async def _begin(interaction: Interaction, starting: Awaitable[StoredGame]) -> None:
    row = await replies.in_time(interaction, starting)
    show = await boards.answer_with(interaction, row)
    await respond(interaction.client, row.id)
    await show()
