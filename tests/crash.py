"""Kill a process that is playing games, and check what it left. Also run as a benchmark."""

import asyncio
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from bot.services.audit import audit
from bot.services.context import Context, Person, Visitor
from bot.services.games import challenges, finding, moves
from bot.services.games.replay import replay
from storage import maintenance
from storage.database import Database
from storage.postings import Home

TABLES = 8


async def play_forever(path, seed):
    """Print the game and its moves for each move, once it is confirmed."""
    ctx = Context(Database(path), lambda: int(time.time()), rng=random.Random(seed))
    await ctx.db.open()

    async def table(number):
        players = {n: Visitor(n, f"p{n}", 1, Home(1, 1)) for n in (2 * number + 1, 2 * number + 2)}
        host, guest = players.values()
        while True:
            if running := (await finding.running(ctx, host)).rows:
                row = running[0]
            else:
                terms = challenges.Terms(Person(guest.id, guest.name), "walak-pussa")
                offer = await challenges.create(ctx, host, terms)
                row = await challenges.accept(ctx, guest, offer.id)
            while row.mover_id:
                pit = ctx.rng.choice(replay(row).legal_moves())
                row = await moves.play(ctx, players[row.mover_id], row.id, row.revision, pit)
                print(row.id, row.moves, flush=True)

    async with ctx.db.write() as tx:
        await tx.run("DELETE FROM challenges")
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
