"""A leaderboard and a profile in a huge server: `python -m benchmarks.leaderboard`.

Each is measured in processor time, from the rule to the request's arguments, the profile's chart
included. Then come the heavy writes in such a server: voiding a game, and erasing a player.
"""

import asyncio
import random
import time
from functools import partial
from statistics import median
from unittest import mock

from benchmarks.population import (
    GUILD,
    add_finished_games,
    bare_write,
    bot_with,
    caller,
    processor_time,
    timed,
    verdict,
)
from benchmarks.render import positions
from bot.chat.payload import prepare
from bot.club.rules import moderation
from bot.players.rules import privacy
from bot.rankings.rules import leaderboards, profiles
from bot.rankings.rules.climbers import climbers
from bot.rankings.views import leaderboards as leaderboard_views
from bot.rankings.views import profiles as profile_views
from renderer import render_board
from storage.times import DAY

GAMES_A_PLAYER, GAMES_ERASED = 10, 10_000


def fill(db, players):
    """Give each player a rating from a bell curve, a history, and a win against the computer."""
    add_finished_games(db, players * GAMES_A_PLAYER // 2, players)
    rng, now = random.Random(1), int(time.time())
    db.executemany(
        f"INSERT INTO ratings VALUES ({GUILD}, 'kalah', ?, ?, 80, 0.06, 5, 0, 5, 1, {now}, ?)",
        ((n, rng.gauss(1500, 200), rng.random() < 0.2) for n in range(1, players + 1)),
    )
    db.execute(
        """INSERT INTO rating_changes (game_id, guild_id, variant, user_id, at, score, before,
            after, deviation, volatility, wins, draws, losses, streak)
        SELECT id, guild_id, 'kalah', iif(seat = 'south', south_id, north_id), finished_at,
            result = seat, 1500, 1400 + id % 200, 80, 0.06, 5, 0, 5, 1
        FROM games, (SELECT 'south' AS seat UNION SELECT 'north') ORDER BY id"""
    )
    db.executemany(
        f"""INSERT INTO games (south_id, mover_id, level, north_id, guild_id, rules, moves,
            revision, rated, started_at) VALUES (?1, ?1, ?2, 0, {GUILD}, 'kalah', '', 0, 0, 0)""",
        ((n, rng.randint(1, 6)) for n in range(1, players + 1)),
    )
    db.execute(
        """UPDATE games SET result = 'south', reason = 'resigned', mover_id = NULL,
        finished_at = id WHERE level"""
    )


async def leaderboard(period, bot, who, _other):
    table = await leaderboards.page(bot.ctx, who, "kalah", period, 0)
    assert table.page.total > 1000 and (table.page.own or period == "last-month")
    assert table.climbing or period != "all"
    (await prepare(bot.painter, leaderboard_views.leaderboard(table, who.id))).for_send()


async def profile(bot, who, other):
    found = await profiles.profile(bot.ctx, who, who, other)
    payload = await prepare(bot.painter, profile_views.profile(found, "animated"))
    assert bool(payload.for_send()["files"]) == bool(found.chart)


async def climbers_of_a_day(bot):
    async with bot.ctx.db.read_long() as tx:
        assert await climbers(tx, GUILD, "kalah", tx.now - 4 * DAY // 3, tx.now - DAY // 3)


async def void(bot, players):
    """Time voids, which have no target and grow with a server. Its games span 60 days."""
    who, games = caller(1), players * GAMES_A_PLAYER // 2
    print(f"{players:,} players", end="")
    for days in (1, 7):
        answered = await timed(moderation.void(bot.ctx, who, games - games * days // 60))
        rated = await timed(moderation.rerate(bot.ctx, GUILD)) / 1000
        print(f"; a game of {days} day(s) ago voided in {answered:.0f} ms,", end="")
        print(f" ratings redone in {rated:.1f} s", end="")
    print()


class TimedLock(asyncio.Lock):
    """Keeps the milliseconds for which it was held each time."""

    def __init__(self):
        super().__init__()
        self.held = []

    async def acquire(self):
        await super().acquire()
        self._since = time.perf_counter()
        return True

    def release(self):
        self.held.append((time.perf_counter() - self._since) * 1000)
        super().release()


async def make_veteran(db, user_id):
    """Seat a player in games from all over the table, until they have GAMES_ERASED."""
    async with db.write() as tx:
        seated = "? IN (south_id, north_id)"
        own = await tx.value(f"SELECT count(*) FROM games WHERE {seated}", user_id)
        sql = f"SELECT id, south_id FROM games WHERE rated AND NOT {seated}"
        others = await tx.fetch(sql, user_id)
        seats = [(user_id, *row) for row in random.Random(3).sample(others, GAMES_ERASED - own)]
        tx.execute_many("UPDATE games SET south_id = ? WHERE id = ? AND south_id = ?", seats)
        sql = "UPDATE rating_changes SET user_id = ? WHERE game_id = ? AND user_id = ?"
        tx.execute_many(sql, seats)
    # Or the erasure would pay for copying all this out of the log.
    await db.forget_old_pages()


async def erasure(bot, players):
    """Every move in every server waits for the writer, so its longest hold is what counts."""
    db, user_id, bare, erasing = bot.ctx.db, 1, TimedLock(), TimedLock()
    await make_veteran(db, user_id)
    # Timed at the lock, since emptying the log holds it outside any `write`.
    with mock.patch.dict(db._locks, write=bare):
        for number in range(200):
            await bare_write(db, number)
    with mock.patch.dict(db._locks, write=erasing):
        await privacy.erase(bot.ctx, user_id)
    longest, floor = max(erasing.held), median(bare.held)
    print(
        f"{players:,} players: erasing one with {GAMES_ERASED:,} games holds the writer "
        f"{len(erasing.held)} times, for at most {longest:.1f} ms: "
        f"{longest / floor:.0f}x a bare write ({floor:.2f} ms)"
    )


async def reads(small, large):
    rng, boards = random.Random(2), positions("kalah", seed=1)

    async def five_boards():
        for game in rng.sample(boards, 5):
            render_board(game)

    def ask(job, bot, players):
        return job(bot, caller(rng.randint(1, players)), rng.randint(1, players))

    for name, job in (
        ("all-time board", partial(leaderboard, "all")),
        ("month's board", partial(leaderboard, "last-month")),
        ("board of levels", partial(leaderboard, "computer")),
        ("profile", profile),
    ):
        jobs = [partial(ask, job, small, 10_000), partial(ask, job, large, 100_000), five_boards]
        low, high, five = await processor_time(jobs, 300)
        print(
            f"{name}: {high:.2f} ms with 100,000 players; "
            f"{high / five:.2f}x five boards (target 1x) {verdict(high / five, 1)}; "
            f"{high / low:.2f}x its cost with 10,000 (target 3x) {verdict(high / low, 3)}"
        )
    low, high = await processor_time([partial(climbers_of_a_day, b) for b in (small, large)], 5)
    print(f"a day's climbers: {high:.0f} ms; {high / low:.1f}x its cost with a tenth of the games")


async def main():
    async with (
        bot_with(partial(fill, players=10_000)) as small,
        bot_with(partial(fill, players=100_000)) as large,
    ):
        await reads(small, large)
        for bot, players in ((small, 10_000), (large, 100_000)):
            await void(bot, players)
            await erasure(bot, players)


if __name__ == "__main__":
    asyncio.run(main())
