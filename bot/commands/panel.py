"""The buttons of a club's panel. Each does what a command would with no options."""

from bot.commands import buttons, challenge, leaderboard, learn, play
from bot.delivery.client import Interaction
from bot.services.errors import Reason, Refusal
from bot.services.games.challenges import Terms
from bot.views.actions import Action


@buttons.on(Action.PANEL)
async def pressed(press: Interaction, what: str) -> None:
    match what:
        case "game":
            await challenge.offer(press, Terms())
        case "computer":
            # In private, so that the club's channel is left to games between people.
            await play.start(press, private=True)
        case "learn":
            await learn.begin(press, None)
        case "leaderboard":
            await leaderboard.turn_page(press, "", "all", 0)
        case _:
            raise Refusal(Reason.UNKNOWN_BUTTON)
