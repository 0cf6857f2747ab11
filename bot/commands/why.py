"""The Why? button under a board."""

from bot.commands import buttons, inputs
from bot.delivery import replies
from bot.delivery.client import Interaction
from bot.services.games import finding
from bot.views import headlines, why
from bot.views.actions import Action
from bot.views.message import Card


@buttons.on(Action.WHY)
async def explain(press: Interaction, game_id: int, played: int, count: int) -> None:
    await replies.send(press, await _page(press, game_id, played, count, 0), private=True)


@buttons.on(Action.WHY_STEP)
async def step(
    press: Interaction, game_id: int, played: int, count: int, number: int, _slot: int
) -> None:
    await replies.update(press, await _page(press, game_id, played, count, number))


async def _page(press: Interaction, game_id: int, played: int, count: int, number: int) -> Card:
    details = await finding.watch(press.client.ctx, inputs.visitor(press), game_id)
    game = details.game
    if played > len(game.moves):
        return why.undone()
    turn = game.last_moves(len(game.moves) - played + count)[:count]
    return why.page(
        game.rules,
        turn,
        number,
        players=headlines.players(details),
        style=details.style,
        bottom=details.bottom,
        asked=(game_id, played, count),
    )
