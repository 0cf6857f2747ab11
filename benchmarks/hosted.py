"""The real process on the mock of Discord, with a large database. It reads Linux's /proc."""

import asyncio
import random
import re
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from importlib.resources import files
from pathlib import Path

from benchmarks.population import random_moves
from storage.times import DAY
from tests.mock_discord.players import Table, new_user

GAMES, PLAYERS = 250_000, 2000


@contextmanager
def first_release_database(folder):
    """In the one schema that will never change. The bot migrates it as it starts."""
    with closing(sqlite3.connect(folder / "mancala.db")) as db, db:
        db.executescript((files("storage") / "migrations/0001_initial.sql").read_text())
        db.executescript("PRAGMA user_version = 1; PRAGMA application_id = 0x4D414E43")
        # Without a log, it would be taken for a restored backup.
        db.execute("PRAGMA journal_mode = WAL")
        yield db


def add_history(db, channel, now):
    """Rated games over the last 60 days. Returns each player's, by their number from 1."""
    rng, played = random.Random(1), {n: [] for n in range(1, PLAYERS + 1)}
    samples = [random_moves("kalah", rng)[:-1] for _ in range(200)]

    def rows():
        for game_id in range(1, GAMES + 1):
            moves, at = rng.choice(samples), now - (GAMES - game_id) * 60 * DAY // GAMES
            south, north = rng.sample(range(1, PLAYERS + 1), 2)
            played[south].append(game_id)
            yield game_id, moves, len(moves), south, north, at, at, rng.choice(("south", "north"))

    guild = channel.server.id
    db.executemany(
        f"""INSERT INTO games (id, moves, revision, south_id, north_id, started_at, finished_at,
            result, guild_id, channel_id, language, rules, rated, clock, reason,
            south_may_offer, north_may_offer, south_acted_at, north_acted_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, {guild}, {channel.id}, 'en', 'kalah', 1, {DAY}, 'resigned',
            0, 0, 0, 0)""",
        rows(),
    )
    db.execute(
        """INSERT INTO rating_changes (game_id, guild_id, variant, user_id, at, score, before,
            after, deviation, volatility, wins, draws, losses, streak)
        SELECT id, guild_id, 'kalah', iif(seat = 'south', south_id, north_id), finished_at,
            result = seat, 1500, 1400 + id % 200, 80, 0.06, 5, 0, 5, 1
        FROM games, (SELECT 'south' AS seat UNION SELECT 'north') ORDER BY id"""
    )
    db.executemany(
        f"INSERT INTO ratings VALUES ({guild}, 'kalah', ?, ?, 80, 0.06, 5, 0, 5, 1, {now}, 0)",
        ((n, rng.gauss(1500, 200)) for n in played),
    )
    db.executemany(
        f"INSERT INTO members (guild_id, user_id, name) VALUES ({guild}, ?, ?)",
        ((n, f"u{n}") for n in played),
    )
    return played


def add_forgotten_game(db, discord, channel, now):
    """Its players left an hour ago, so the alert that follows a move is due at once."""
    south, north, before = new_user(), new_user(), now - 3600
    message = channel.post({})
    game_id = db.execute(
        f"""INSERT INTO games (guild_id, channel_id, message_id, south_id, north_id, mover_id,
            language, rules, moves, revision, rated, clock, deadline, started_at,
            south_may_offer, north_may_offer, south_acted_at, north_acted_at)
        VALUES (?, ?, ?, ?, ?, ?, 'en', 'kalah', '', 0, 0, {DAY}, {before + DAY}, {before},
            0, 0, {before}, {before})""",
        (channel.server.id, channel.id, message.id, south, north, south),
    ).lastrowid
    message.edit({"components": [button_row(f"pit:{game_id}:0:A")]})
    return Table(discord, channel, game_id, south, north)


def button_row(custom_id):
    return {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": custom_id}]}


@asynccontextmanager
async def running_bot(discord, folder):
    log = folder / "log"
    with log.open("wb") as stderr:
        async with discord.bot(folder=folder, log=stderr, level="info") as process:

            def started():
                return " ready " in log.read_text() or process.returncode is not None

            await discord.until("the bot to start", started, 300)
            assert process.returncode is None, log.read_text()
            yield Process(process.pid)
            process.terminate()
            await process.wait()
    if errors := re.findall(r".* ERROR .*", log.read_text()):
        print(f"{len(errors)} errors in the log:", *(line[:300] for line in errors[:3]), sep="\n")


class Process:
    def __init__(self, pid):
        self.pid = pid

    async def settle(self):
        """Wait for the bot to fall idle, so that no scenario pays for the one before."""
        for _ in range(600):
            before = self._ticks()
            await asyncio.sleep(0.2)
            if self._ticks() - before <= 2:
                return
        print("(the bot is still busy)")

    def _ticks(self):
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])

    def peak_megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
