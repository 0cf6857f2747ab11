"""Memory as games finish, with 1,000 more in progress: `python -m benchmarks.memory`."""

import asyncio
from functools import partial

from benchmarks.load import GAMES, Hall, Press, megabytes, without_network
from benchmarks.population import add_finished_games, bot_with
from bot.games.commands.moves import confirm_resign

GAMES_A_STEP, STEPS = 2500, 4


async def main():
    async with bot_with(partial(add_finished_games, count=20_000, players=2 * GAMES)) as bot:
        hall = await Hall(bot).open()
        for step in range(1, STEPS + 1):
            for number in range(GAMES_A_STEP):
                row = await hall.play(await hall.start(number % GAMES))
                await confirm_resign(Press(bot, row.north_id), row.id)
                if number % 5 == 0:
                    await hall.move()
            print(f"{megabytes():.0f} MB after {step * GAMES_A_STEP:,} games finished")


if __name__ == "__main__":
    with without_network():
        asyncio.run(main())
