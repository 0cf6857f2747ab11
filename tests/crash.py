"""Kill a process that is playing games, and check what it left. Also run as a benchmark."""

import asyncio
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import bot.features  # noqa: F401  Finished games are to be rated.
from bot.audit import audit
from bot.context import Caller, Context, Person
from bot.games.rules import challenges, lists, moves
from bot.games.rules.details import replay
from storage import maintenance
from storage.database import Database
from storage.messages import Place

TABLES = 8


async def play_forever(path, seed):
    """Print the game and its moves for each move, once it is confirmed."""
    ctx = Context(Database(path, lambda: int(time.time())), rng=random.Random(seed))
    await ctx.db.open()

    async def table(number):
        players = {n: Caller(n, f"p{n}", 1, Place(1, 1)) for n in (2 * number + 1, 2 * number + 2)}
        host, guest = players.values()
        while True:
            if running := (await lists.recent(ctx, host, 0)).games:
                game = running[0]
            else:
                terms = challenges.Terms(Person(guest.id, guest.name), "walak-pussa")
                offer = await challenges.create(ctx, host, terms)
                game = (await challenges.accept(ctx, guest, offer.id)).game
            while game.mover_id:
                pit = ctx.rng.choice(replay(game).legal_moves())
                game = (
                    await moves.play(ctx, players[game.mover_id], game.id, game.revision, pit)
                ).game
                print(game.id, game.moves, flush=True)

    async with ctx.db.write() as tx:
        tx.execute("DELETE FROM challenges")
    await asyncio.gather(*map(table, range(TABLES)))


def kill_once(path, seed):
    """Returns how many moves were confirmed, all of which were found stored."""
    command = [sys.executable, "-m", "tests.crash", str(path), str(seed)]
    root = Path(__file__).parents[1]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as child:
        first = child.stdout.readline()
        time.sleep(random.Random(seed).uniform(0, 0.15))
        assert child.poll() is None
        child.kill()
        *confirmed, _cut_short = (first + child.stdout.read()).split("\n")
    with closing(sqlite3.connect(path)) as db:
        for game, played in map(str.split, confirmed):
            (stored,) = db.execute("SELECT moves FROM games WHERE id = ?", (game,)).fetchone()
            assert stored.startswith(played), f"game {game} lost a confirmed move"
    return len(confirmed)


async def check_whole(path):
    assert maintenance.damage(path) == []
    db = Database(path)
    await db.open()
    try:
        async with db.write() as tx:
            found = await audit(tx)
    finally:
        await db.close()
    assert found.problems == []
    return found


if __name__ == "__main__":
    asyncio.run(play_forever(Path(sys.argv[1]), int(sys.argv[2])))
