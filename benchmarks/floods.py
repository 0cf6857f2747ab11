"""One player who sends the same command or press again and again."""

import asyncio
import itertools
import time
from functools import partial

from tests.mock_discord.players import boards, start_game

BURST, A_SECOND, FLOOD_SECONDS = 100, 50, 2

# A field in braces is filled in by `Flooder`.
COMMANDS = {
    "/challenge": {},
    "/play": {},
    "/move": {"pit": "A", "game": "{running}"},
    "/board": {"game": "{running}"},
    "/games": {},
    "/resign": {"game": "{running}"},
    "/help": {},
    "/learn": {},
    "/rules": {},
    "/puzzle": {},
    "/solitaire": {},
    "/hint": {"game": "{computer}"},
    "/analyse": {"position": "4,4,0,5,5,5/4,4,4,4,4,4 1-0 s"},
    "/leaderboard": {"period": "last-month"},
    "/tournament": {"name": "Cup"},
    "/tournament:suggest": {"typing": "start"},
    "/profile": {},
    "/history": {},
    "/export": {"game": "{finished}"},
    "/export:suggest": {"typing": "game"},
    "/settings": {"alerts": True},
    "/privacy": {},
    "/server": {"manager": True, "threads": False},
    "/bar": {"manager": True},
    "/void": {"manager": True, "game": "{finished}"},
}
BUTTONS = {
    "pit:stale": "pit:{running}:99:A",
    "offer": "offer:{running}:0:draw",
    "more": "more:{running}",
    "text": "text:{finished}",
    "rematch": "rematch:{finished}",
    "hint": "hint:{computer}",
    "review": "review:{finished}",
    "replay": "replay:{finished}",
    "step": "step:{finished}:{page}:0",
    "film": "film:{finished}",
    "leaderboard": "leaderboard:kalah:all:{page}",
    "profile": "profile:{user}:kalah",
    "history": "history:{user}:{page}",
    "rules": "rules:congkak:",
    "try": "try:kalah:0:C",
    "practice": "practice:kalah:1",
    "why": "why:{finished}:{move}:1",
    "study_game": "study_game:{finished}:{page}",
    "help_commands": "help_commands:0",
    "winners": "past_winners::all:0",
    "solvers": "solvers",
    "solitaire": "solitaire:0:0:100",
    "duel": "duel",
    "running": "running:0",
    "watch": "watch:{running}",
    "export": "export:0:0",
    "evidence": "evidence:{user}:kalah",
    "my_data": "my_data",
    "erase": "erase:1",
}


class Flooder:
    """One player with a history, in a channel of their own."""

    def __init__(self, discord, channel, user_id, finished):
        self.discord, self.channel, self.user_id = discord, channel, user_id
        self._finished, self._count, self._fixed = finished, itertools.count(), {"user": user_id}

    async def prepare(self, name):
        """Start any game that the flood needs, and return what sends one of it."""
        template = str(COMMANDS.get(name) or BUTTONS.get(name))
        if "{running}" in template:
            # On terms of its own, or it would be matched with a challenge left by another flood.
            terms = {"clock": 3600 + self.user_id}
            table = await start_game(self.discord, self.channel, self.user_id, **terms)
            self._fixed["running"] = table.id
        if "{computer}" in template:
            await self.discord.command(self.user_id, self.channel, "play", first="me")
            (self._fixed["computer"],) = await self.discord.until(
                "a game against the computer", partial(boards, self.channel)
            )
        if name in COMMANDS:
            return partial(self._command, name)
        # A private message, where a page turns in place.
        return partial(self._press, name, self.channel.post({"content": "…", "flags": 64}))

    def _fields(self):
        """Another game and page each time, so that no cache makes a flood cheap."""
        n = next(self._count)
        return self._fixed | {
            "finished": self._finished[n % len(self._finished)],
            "page": n % 20,
            "move": n % 9 + 1,
        }

    async def _command(self, name):
        options = dict(COMMANDS[name])
        if "game" in options:
            options["game"] = int(options["game"].format(**self._fields()))
        await self.discord.command(self.user_id, self.channel, command_of(name), **options)

    async def _press(self, name, message):
        custom_id = BUTTONS[name].format(**self._fields())
        await self.discord.press(self.user_id, message, custom_id, manager=name == "evidence")


def command_of(name):
    return name.removeprefix("/").partition(":")[0]


async def flood(send):
    start = time.monotonic()
    for n in range(-BURST, A_SECOND * FLOOD_SECONDS):
        await asyncio.sleep(start + n / A_SECOND - time.monotonic())
        await send()
