"""Help from the computer: /hint and Undo."""

from functools import partial

from discord import app_commands

from bot.chat import inputs, limits, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press, slash
from bot.computer.rules import guard, hints, opponent
from bot.computer.views import hints as views
from bot.games.commands import boards, options
from bot.games.commands import moves as move_commands
from bot.games.rules import finding
from bot.i18n import N_, _


@slash(N_("Get a hint in a game against the computer"))
@app_commands.describe(game=options.WHICH_GAME)
@app_commands.autocomplete(game=options.running_games)
async def hint(interaction: Interaction, game: int | None = None) -> None:
    who = inputs.caller(interaction)
    chosen = await finding.to_change(interaction.client.ctx, who, game, against_computer=True)
    await ask_for_hint(interaction, chosen.id)


@on_press("hint")
async def ask_for_hint(interaction: Interaction, game_id: int) -> None:
    await give_hint(interaction, game_id, is_sure=False)


@on_press("confirm_hint")
async def confirm_hint(press: Interaction, game_id: int) -> None:
    await replies.acknowledge(press)
    await give_hint(press, game_id, is_sure=True)


async def give_hint(interaction: Interaction, game_id: int, *, is_sure: bool) -> None:
    limits.spend(interaction, limits.HINT)
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    game, closed = await hints.check_hint(ctx, who, game_id)
    if guard.would_count(game) and not is_sure:
        note = views.confirm_help(_("Show the hint"), "confirm_hint", game_id)
    else:
        note = views.hint(await hints.hint(ctx, who, game, closed))
    await replies.update(interaction, note)


@on_press("undo")
async def undo(press: Interaction, game_id: int, revision: int) -> None:
    game = await finding.choose(press.client.ctx, inputs.caller(press), game_id)
    is_current = press.user.id in game.players and game.revision == revision
    if is_current and guard.would_count(game):
        await boards.open_menu(
            press, views.confirm_help(_("Undo"), "confirm_undo", game_id, revision)
        )
    else:
        await confirm_undo(press, game_id, revision)


@on_press("confirm_undo")
async def confirm_undo(press: Interaction, game_id: int, revision: int) -> None:
    await move_commands.change(press, game_id, partial(opponent.undo, revision=revision))
