"""The buttons of the welcome, `/help` and a club's panel."""

from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.context import unknown_button
from bot.learning.commands import learn, puzzle
from bot.newgame import commands as new_game
from bot.rankings import commands as rankings
from storage.games import COMPUTER


@on_press("panel")
async def pressed(press: Interaction, what: str) -> None:
    match what:
        case "game":
            await new_game.open_card(press)
        case "computer":
            await new_game.open_card(press, COMPUTER)
        case "learn":
            await learn.begin(press, None)
        case "puzzle":
            await puzzle.today(press)
        case "leaderboard":
            await rankings.turn_page(press, "", "all", 0)
        case _:
            raise unknown_button()
