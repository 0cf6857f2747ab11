"""/export."""

import asyncio

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.context import Refusal
from bot.games.commands import options
from bot.games.rules import exports, finding
from bot.games.views import exports as views
from bot.i18n import N_


async def _tournaments(interaction: Interaction, typed: str) -> list[Choice[int]]:
    found = await exports.events(interaction.client.ctx, inputs.caller(interaction))
    return inputs.suggestions(typed, {event[0]: views.event_label(*event) for event in found})


@slash(N_("Get a game, a tournament or all your games as a text file"))
@app_commands.describe(
    game=N_("Which game (default: the one that you last played)"),
    tournament=N_("A tournament, to get all its games in one file"),
)
@app_commands.autocomplete(game=options.recent_games, tournament=_tournaments)
async def export(
    interaction: Interaction,
    game: int | None = None,
    tournament: app_commands.Range[int, 1, None] | None = None,
) -> None:
    if game and tournament:
        raise Refusal("Choose a `game` or a `tournament`, but not both.")
    if tournament:
        await several(interaction, tournament, 0)
        return
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    chosen = await finding.choose(
        ctx, who, game or await finding.last_played(ctx, who), or_last=True
    )
    found = await exports.of_game(ctx, who, chosen.id)
    await replies.send(interaction, await asyncio.to_thread(views.one_game, found), private=True)


@on_press("score_sheet")
async def score_sheet(press: Interaction, game_id: int) -> None:
    await replies.think(press, private=True)
    found = await exports.of_game(press.client.ctx, inputs.caller(press), game_id)
    await replies.send(press, await asyncio.to_thread(views.score_sheet, found), private=True)


@on_press("export")
async def several(interaction: Interaction, tournament_id: int, offset: int) -> None:
    """Send a tournament's games or, if `tournament_id` is 0, the player's own."""
    limits.spend(interaction, limits.MANY_GAMES)
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    found = await (
        exports.of_tournament(ctx, who, tournament_id, offset)
        if tournament_id
        else exports.of_player(ctx, who, offset)
    )
    note = await asyncio.to_thread(views.several, found, tournament_id, offset)
    await replies.send(interaction, note, private=True)
