"""A bot with a large database and no Discord, for the benchmarks to work on."""

import random
import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median

from bot.app import create_bot
from bot.context import Caller
from bot.settings import Settings
from engine import VARIANTS, new_game
from storage import meta, schema
from storage.messages import Place

GUILD = 1


def caller(user_id):
    return Caller(user_id, f"player {user_id}", GUILD, Place(GUILD, 1))


def random_moves(rules, rng):
    game = new_game(rules)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_moves()))
    return game.moves


def add_finished_games(db, count, players):
    """Spread over the last 60 days, among players numbered from 1."""
    rng, now = random.Random(1), int(time.time())
    samples = [(rules, random_moves(rules, rng)) for rules in VARIANTS]

    def rows():
        for n in range(count):
            rules, moves = rng.choice(samples)
            at = now - (count - n) * 60 * 86400 // count
            south, north = rng.sample(range(1, players + 1), 2)
            yield rules, moves, len(moves), south, north, at, at, rng.choice(("south", "north"))

    db.executemany(
        f"""INSERT INTO games (rules, moves, revision, south_id, north_id, started_at, finished_at,
            result, guild_id, rated, reason)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, {GUILD}, 1, 'resigned')""",
        rows(),
    )
    db.execute(
        """INSERT INTO messages (kind, subject_id, guild_id, channel_id, access, language)
        SELECT 'game', id, guild_id, 1, 'channel', 'en' FROM games"""
    )
    names = ((GUILD, n, caller(n).name) for n in range(1, players + 1))
    db.executemany("INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)", names)


@asynccontextmanager
async def bot_with(fill):
    """The real bot on a real file that `fill` has written to, without a connection."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "bench.db"
        schema.migrate(path)
        with closing(sqlite3.connect(path)) as db, db:
            fill(db)
        bot = create_bot(Settings(database=path))
        await bot.ctx.db.open()
        try:
            yield bot
        finally:
            await bot.ctx.db.close()
            bot.painter.close()


async def bare_write(db, number):
    """The least that a commit costs. SQLite would skip a `number` that is stored already."""
    async with db.write() as tx:
        meta.put(tx, "floor", number)


async def timed(awaitable):
    start = time.perf_counter()
    await awaitable
    return (time.perf_counter() - start) * 1000


async def side_by_side(jobs, times):
    """Median milliseconds of each job. They take turns, so that noise falls on all alike."""
    taken = [[await timed(job()) for job in jobs] for _ in range(times)]
    return [median(column) for column in zip(*taken, strict=True)]


async def processor_time(jobs, times):
    """Median milliseconds of each job, which take turns. Other programs' work does not count."""
    taken = [[] for _job in jobs]
    for _ in range(times):
        for job, column in zip(jobs, taken, strict=True):
            start = time.process_time()
            await job()
            column.append((time.process_time() - start) * 1000)
    return map(median, taken)


def verdict(value, limit):
    return "met" if value <= limit else "MISSED"
