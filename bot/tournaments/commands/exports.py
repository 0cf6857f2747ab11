"""The buttons under a tournament's export that give its tables for a spreadsheet."""

from bot.chat import inputs, replies
from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.context import Refusal
from bot.games.rules import visibility
from bot.tournaments.rules import details
from bot.tournaments.views import exports as views


@on_press("spreadsheet")
async def spreadsheet(press: Interaction, tournament_id: int, is_results: int) -> None:
    await replies.think(press, private=True)
    async with press.client.ctx.db.read_long() as tx:
        may_see = await visibility.may_see_tournament(tx, inputs.caller(press), tournament_id)
        event = await details.load(tx, tournament_id) if may_see else None
    if event is None:
        raise Refusal(
            "There is no tournament {number} here. Pick one from the list that `tournament` "
            "offers.",
            number=tournament_id,
        )
    table = "results" if is_results else "standings"
    await replies.send(press, views.spreadsheet(event, table, press.locale.value), private=True)
