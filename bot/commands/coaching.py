"""/hint, /analyse and the Review button."""

from discord import app_commands

from bot.commands import buttons, inputs
from bot.commands.slash import slash
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.i18n import N_
from bot.services.computer import coaching
from bot.services.games import finding
from bot.views import coaching as views
from bot.views.actions import Action
from engine.notation import MAX_LENGTH


@slash(N_("Get a hint in a game against the computer"))
@app_commands.describe(game=inputs.WHICH_GAME)
@app_commands.autocomplete(game=inputs.running_games)
async def hint(interaction: Interaction, game: int | None = None) -> None:
    who = inputs.visitor(interaction)
    row = await finding.choose(interaction.client.ctx, who, game, against_computer=True)
    await give_hint(interaction, row.id)


@buttons.on(Action.HINT)
async def give_hint(interaction: Interaction, game_id: int) -> None:
    await replies.think(interaction, private=True)
    given = await coaching.hint(interaction.client.ctx, inputs.visitor(interaction), game_id)
    await replies.send(interaction, views.hint(given), private=True)


@slash(N_("See what each move in a position is worth"))
@app_commands.describe(
    position=N_("Such as 4,4,0,5,5,5/4,4,4,4,4,4 1-0 s. A board's Text button shows its position"),
    variant=N_("Which game it is from (default: the first that fits)"),
)
@app_commands.choices(variant=inputs.READY_MADE)
async def analyse(
    interaction: Interaction,
    position: app_commands.Range[str, 1, MAX_LENGTH],
    variant: str | None = None,
) -> None:
    await replies.think(interaction, private=True)
    ctx, who = interaction.client.ctx, inputs.visitor(interaction)
    game, values = await coaching.analyse(ctx, who, position, variant)
    card = views.analysis(game, values, inputs.style(interaction))
    await replies.send(interaction, card, private=True)


@buttons.on(Action.REVIEW)
async def review(press: Interaction, game_id: int) -> None:
    await replies.think(press, private=True)
    ctx, who = press.client.ctx, inputs.visitor(press)
    details = await finding.watch(ctx, who, game_id)
    found = await coaching.review(ctx, who, details)
    await replies.send(press, views.review(details, found), private=True)
