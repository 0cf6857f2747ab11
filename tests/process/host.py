"""One bot with a Discord, a database and a log of its own."""

import sqlite3
from contextlib import asynccontextmanager, closing

from tests.mock_discord import mock_discord
from tests.mock_discord.world import PATIENCE

# The wall clock is wrong while one of two files exists. The monotonic clock is left alone.
FAULTY_CLOCK = """
import datetime, os, time, discord
true_time = time.time
faults = {"a-year-ahead": 365 * 86400, "nine-hours-behind": -9 * 3600}
time.time = lambda: true_time() + sum(by for name, by in faults.items() if os.path.exists(name))
time.time_ns = lambda: int(time.time() * 1e9)
discord.utils.utcnow = lambda: datetime.datetime.fromtimestamp(time.time(), datetime.UTC)
"""


class Host:
    def __init__(self, discord, folder):
        self.discord, self.folder, self.process = discord, folder, None
        self.year_ahead = folder / "a-year-ahead"
        self.hours_behind = folder / "nine-hours-behind"
        # Two servers with a channel each, on different shards if there are two.
        self.here, self.there = (
            discord.add_channel(discord.add_server(shard)) for shard in (0, discord.shard_count - 1)
        )

    def log(self):
        return (self.folder / "log").read_text()

    @asynccontextmanager
    async def running(self):
        """Run the bot, with an empty log."""
        with (self.folder / "log").open("wb") as log:
            started = self.discord.bot(folder=self.folder, log=log, prelude=FAULTY_CLOCK)
            async with started as self.process:
                yield

    async def ready(self):
        def settled():
            return " ready " in self.log() or self.process.returncode is not None

        await self.discord.until("the bot to start", settled, 4 * PATIENCE)
        assert self.process.returncode is None, self.log()

    def stored(self, table, columns="moves, result, reason, rated"):
        with closing(sqlite3.connect(self.folder / "mancala.db")) as db:
            db.row_factory = sqlite3.Row
            query = f"SELECT {columns} FROM games WHERE id = ?"
            return dict(db.execute(query, (table.id,)).fetchone())

    def finished_at(self, table):
        return self.stored(table, "finished_at")["finished_at"]

    def ended(self, *tables):
        return [row for row in map(self.stored, tables) if row["result"]]

    async def loses_on_time(self, table):
        """Wait for the mover to lose a rated game, and for the board to say that it is over."""
        (row,) = await self.discord.until("a flag to fall", lambda: self.ended(table))
        winner = ("north", "south")[table.game.turn]
        assert row == {"moves": table.game.moves, "result": winner, "reason": "timeout", "rated": 1}
        await self.discord.until("the last board", lambda: table.board is None)


@asynccontextmanager
async def open_host(folder, shards=1, heartbeat=1):
    """Quick heartbeats are a sign of life that the bot must not take for more than it is."""
    folder.mkdir()
    # A busy machine may miss Discord's three seconds, and these tests are not about speed.
    async with mock_discord(shards, heartbeat, deadline=PATIENCE) as discord:
        host = Host(discord, folder)
        async with host.running():
            yield host
