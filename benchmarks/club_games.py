"""What the club has played, in a large server and a huge one: `python -m benchmarks.club_games`.

The bot itself files the last games of each. Filing all would take ten minutes, so the others are
put in by SQL: they begin as one of those games does, and then meet positions of their own.
"""

import asyncio
import random
import time
from functools import partial
from itertools import count
from statistics import median

from benchmarks.population import (
    GUILD,
    bare_write,
    bot_with,
    caller,
    processor_time,
    random_moves,
    side_by_side,
    verdict,
)
from bot.computer.rules import club_games
from engine import new_game
from storage import books
from storage.books import EVERYONE
from storage.games import StoredGame

SIZES, PLAYERS, REAL_GAMES, SHARED_MOVES = (20_000, 200_000), 30, 500, 6
# The last is past the moves that are filed.
DEPTHS = (0, 3, 10, 20)
LIMIT = 1.5


def add_games(db, lines, games):
    rng, now = random.Random(1), int(time.time())
    db.executemany(
        f"""INSERT INTO games (moves, revision, south_id, north_id, result, guild_id, rules, rated,
            reason, started_at, finished_at)
        VALUES (?, 1, ?, ?, ?, {GUILD}, 'kalah', 0, 'resigned', {now}, {now})""",
        (
            (
                lines[n % len(lines)],
                *rng.sample(range(1, PLAYERS + 1), 2),
                rng.choice(("south", "north")),
            )
            for n in range(games)
        ),
    )


def fill(db, lines, games):
    add_games(db, lines, games)
    # Each book's id is its player's, and the club's is 0.
    db.executemany(f"INSERT INTO books VALUES (?1, {GUILD}, ?1)", zip(range(PLAYERS + 1)))
    db.execute("CREATE TEMP TABLE openings (line, number, position, side, move)")
    seats = {"guild_id": GUILD, "south_id": 1, "north_id": 2, "mover_id": None}
    for line, moves in enumerate(lines):
        game = StoredGame(rules="kalah", moves=moves, rated=False, started_at=0, **seats)
        rows = [(line, n, *each) for n, each in enumerate(club_games.opening(game))]
        db.executemany("INSERT INTO openings VALUES (?, ?, ?, ?, ?)", rows)
    db.execute("CREATE INDEX temp.openings_by_line ON openings (line)")
    triggers = db.execute(
        "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'book_moves'"
    ).fetchall()
    for name, _sql in triggers:
        db.execute(f"DROP TRIGGER {name}")
    db.execute(
        f"""INSERT INTO book_moves
        SELECT iif(is_own, iif(side, north_id, south_id), 0),
            iif(number < {SHARED_MOVES}, position, random() >> 16), id, move,
            2 * (result = iif(side, 'north', 'south'))
        FROM games CROSS JOIN openings ON line = (id - 1) % {len(lines)}
        CROSS JOIN (SELECT 0 AS is_own UNION ALL SELECT 1)
        WHERE id <= {games - len(lines)} ORDER BY 1, 2, 3"""
    )
    db.execute(
        """INSERT INTO book_totals SELECT book_id, position, move, count(*), sum(half_points)
        FROM (SELECT book_id, position FROM book_moves GROUP BY 1, 2 HAVING count(*) > 32)
        CROSS JOIN book_moves USING (book_id, position) GROUP BY 1, 2, 3"""
    )
    for _name, sql in triggers:
        db.execute(sql)


async def filing(bot, games):
    """One game at a time, as when each has just ended."""
    db, ids, numbers, taken = bot.ctx.db, range(games - REAL_GAMES + 1, games + 1), count(), []
    for game_id in ids:
        async with db.write() as tx:
            books.queue(tx, game_id)
        jobs = [partial(club_games.file_some, bot.ctx), lambda: bare_write(db, next(numbers))]
        taken.append(await side_by_side(jobs, 1))
    filed, bare = map(median, zip(*taken, strict=True))
    async with db.read() as tx:
        size = await tx.value("SELECT sum(pgsize) FROM dbstat WHERE name GLOB 'book*'")
    print(
        f"{games:,} games: filing one takes {filed:.1f} ms, {filed / bare:.1f}x a bare write "
        f"({bare:.2f} ms); the books take {size / games:.0f} bytes a game"
    )


async def ask(bot, questions, *, by_player, listed):
    state, mover = next(questions)
    about = bot.ctx, caller(1), state, mover if by_player else EVERYONE
    if listed:
        assert (await club_games.page(*about, 0)).games
    else:
        assert (await club_games.played(*about)).totals


async def questions_of(bot, depth):
    """Positions from the games that the bot filed, each with the player who moved there."""
    async with bot.ctx.db.read() as tx:
        sql = "SELECT * FROM games WHERE length(moves) > ? ORDER BY id DESC LIMIT 100"
        games = await tx.all(StoredGame, sql, depth)
    states = [new_game().play_all(game.moves[:depth]) for game in games]
    return [(state, game.players[state.turn]) for state, game in zip(states, games, strict=True)]


async def main():
    rng = random.Random(1)
    lines = [random_moves("kalah", rng) for _ in range(REAL_GAMES)]
    async with (
        bot_with(partial(fill, lines=lines, games=SIZES[0])) as small,
        bot_with(partial(fill, lines=lines, games=SIZES[1])) as large,
    ):
        for bot, games in zip((small, large), SIZES, strict=True):
            await filing(bot, games)
        worst = 0
        print(f"processor ms with {SIZES[1]:,} games, and how many times that with {SIZES[0]:,}")
        for depth in DEPTHS:
            asked = [(bot, await questions_of(bot, depth)) for bot in (small, large)]
            cells = []
            for name, by_player, listed in (
                ("everyone", False, False),
                ("one player", True, False),
                ("list", False, True),
                ("one player's list", True, True),
            ):
                how = {"by_player": by_player, "listed": listed}
                jobs = [partial(ask, bot, iter(found), **how) for bot, found in asked]
                low, high = await processor_time(jobs, 100)
                cells.append(f"{name} {high:.2f} ({high / low:.2f}x)")
                worst = max(worst, high / low)
            print(f"after {depth} moves: {', '.join(cells)}")
        print(f"at worst {worst:.2f}x (target {LIMIT}x) {verdict(worst, LIMIT)}")


if __name__ == "__main__":
    asyncio.run(main())
