"""A new tournament after downtime and a second restart: `python -m benchmarks.restart`.

The real process runs on the mock of Discord. It is started after three hours of downtime, which
moves every running game's deadline and so calls for a redraw. It is stopped again with those still
to do, and started once they are all overdue.
"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.hosted import add_forgotten_game, first_release_database, running_bot
from storage.times import HOUR
from tests.mock_discord import mock_discord
from tests.mock_discord.players import boards, new_user, start_game

CHANNELS, ENTRANTS = 200, 8


async def hold_a_tournament(discord, channel):
    """Seconds from Start to the last board of the first round."""
    organiser = new_user()
    sent = await discord.command(organiser, channel, "tournament", manager=True, name="Cup")
    (join,) = await discord.until("a card", lambda: sent.original and sent.original.buttons("join"))
    for _ in range(ENTRANTS):
        press = await discord.press(new_user(), sent.original, join)
        await discord.until("an answer", press.acknowledged.is_set)
    await asyncio.sleep(2)
    (start,) = sent.original.buttons("start:")
    press = await discord.press(organiser, sent.original, start, manager=True)
    await discord.until("the boards", lambda: len(boards(channel)) == ENTRANTS // 2)
    return time.monotonic() - press.sent_at


async def time_moves(discord, channel):
    table, taken = await start_game(discord, channel), []
    while len(taken) < 15 and not table.game.play(letter := table.game.legal_moves()[0]).is_over:
        press = await table.press(letter)
        await table.see(letter)
        taken.append(time.monotonic() - press.sent_at)
        await asyncio.sleep(0.15)
    return median(taken)


async def measure(folder, games):
    def sql(query):
        with closing(sqlite3.connect(folder / "mancala.db")) as db, db:
            return db.execute(query).fetchall()

    def resumed():
        # An outage is not stored. This is logged once its time has been given back.
        return "clocks run again" in (folder / "log").read_text()

    async with mock_discord() as discord:
        old = [discord.add_channel() for _ in range(CHANNELS)]
        cup, friendly, stopped_at = discord.add_channel(), discord.add_channel(), int(time.time())
        with first_release_database(folder) as db:
            for number in range(games):
                add_forgotten_game(db, discord, old[number % CHANNELS], stopped_at - 3 * HOUR)
            db.execute("INSERT INTO meta VALUES ('alive_at', ?)", (stopped_at - 3 * HOUR,))
        async with running_bot(discord, folder):
            await discord.until("the clocks to run", resumed)
        sql(f"UPDATE agenda SET due_at = due_at - {3 * HOUR} WHERE cosmetic")

        async with running_bot(discord, folder) as bot:
            ready_at = time.monotonic()
            await discord.until("the clocks to run", resumed)
            clocks = time.monotonic() - ready_at
            cup_boards = await hold_a_tournament(discord, cup)
            move = await time_moves(discord, friendly)
            ((waiting,),) = sql("SELECT count(*) FROM agenda WHERE cosmetic")
            print(
                f"{games:6,} games: clocks run after {clocks:.1f} s; a tournament's boards "
                f"{cup_boards:.2f} s; press-to-board {move * 1000:.0f} ms; "
                f"{waiting:,} redraws still waiting; peak memory {bot.peak_megabytes():.0f} MB"
            )


if __name__ == "__main__":
    for count in (0, 10_000):
        with tempfile.TemporaryDirectory() as temporary:
            asyncio.run(measure(Path(temporary), count))
