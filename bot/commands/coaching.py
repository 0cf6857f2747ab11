"""/hint, and reviews."""

from discord import app_commands

from bot.commands import buttons, inputs, limits
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.computer import coaching
from bot.services.games import finding
from bot.views import coaching as views
from bot.views.actions import Action


@slash(N_("Get a hint in a game against the computer"))
@app_commands.describe(game=inputs.WHICH_GAME)
@app_commands.autocomplete(game=inputs.running_games)
async def hint(interaction: Interaction, game: int | None = None) -> None:
    who = inputs.visitor(interaction)
    row = await finding.choose(interaction.client.ctx, who, game, against_computer=True)
    await give_hint(interaction, row.id)


@buttons.on(Action.HINT)
async def give_hint(interaction: Interaction, game_id: int) -> None:
    limits.spend(interaction, limits.HINT)
    await replies.think(interaction, private=True)
    given = await coaching.hint(interaction.client.ctx, inputs.visitor(interaction), game_id)
    await replies.send(interaction, views.hint(given), private=True)


@buttons.on(Action.REVIEW)
async def review(press: Interaction, game_id: int) -> None:
    limits.spend(press, limits.REVIEW)
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.visitor(press)
    details = await finding.watch(ctx, who, game_id)
    found = await coaching.review(ctx, who, details)
    await replies.send(press, views.review(details, found), private=True)


@buttons.on(Action.RETRY)
async def retry(press: Interaction, game_id: int, number: int, better: str) -> None:
    await replies.think(press, private=True)
    details = await finding.watch(press.client.ctx, inputs.visitor(press), game_id)
    card = views.retry(details, coaching.before_move(details, number), better)
    await replies.send(press, card, private=True)


@buttons.on(Action.GUESS)
async def guess(press: Interaction, game_id: int, number: int, better: str, pit: str) -> None:
    limits.spend(press, limits.STUDY)
    await replies.acknowledge(press)
    ctx, who = press.client.ctx, inputs.visitor(press)
    details = await finding.watch(ctx, who, game_id)
    before = coaching.before_move(details, number)
    tried = await coaching.second_try(ctx, who, before, pit, better)
    await replies.update(press, views.retry(details, before, better, tried))
