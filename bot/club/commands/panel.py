"""The buttons of the welcome, `/help` and a club's panel. Each acts as a bare command would."""

from bot.chat.client import Interaction
from bot.chat.tree import on_press
from bot.computer.commands import play
from bot.context import unknown_button
from bot.games.commands import challenges
from bot.games.rules.challenges import Terms
from bot.learning.commands import learn, puzzle
from bot.rankings import commands as rankings
from storage.times import DAY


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
        case "puzzle":
            await puzzle.daily(press, press.client.ctx.now() // DAY)
        case "leaderboard":
            await rankings.turn_page(press, "", "all", 0)
        case _:
            raise unknown_button()
