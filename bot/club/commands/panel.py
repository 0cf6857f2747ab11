"""The buttons of a club's panel. Each does what a command would with no options."""

from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.computer.commands import play
from bot.context import unknown_button
from bot.games.commands import challenges
from bot.games.rules.challenges import Terms
from bot.learning.commands import learn
from bot.rankings import commands as rankings


@on_press("panel")
async def pressed(press: Interaction, what: str) -> None:
    match what:
        case "game":
            await challenges.offer(press, Terms())
        case "computer":
            # In private, so that the club's channel is left to games between people.
            await play.start(press, Terms(first="me"), private=True)
        case "learn":
            await learn.begin(press, None)
        case "leaderboard":
            await rankings.turn_page(press, "", "all", 0)
        case _:
            raise unknown_button()
