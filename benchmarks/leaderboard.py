"""A leaderboard and a profile in a huge server: `python -m benchmarks.leaderboard`.

Each is timed from the service to the request's arguments, the profile's chart included.
"""

import asyncio
import random
import time
from functools import partial

from benchmarks.population import (
    GUILD,
    add_finished_games,
    bot_with,
    side_by_side,
    timed,
    verdict,
    visitor,
)
from benchmarks.render import positions
from bot.delivery.payload import prepare
from bot.services.rankings import leaderboards, profiles, voiding
from bot.views import leaderboards as leaderboard_views
from bot.views import profiles as profile_views
from renderer import render_board

GAMES_A_PLAYER = 10


def fill(db, players):
    """Ratings are drawn from a bell curve, with a history for each game played."""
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


async def leaderboard(bot, who, _other):
    table = await leaderboards.page(bot.ctx, who, "kalah", "all", 0)
    assert table.page.own
    (await prepare(bot.painter, leaderboard_views.leaderboard(table, who.id))).for_send()


async def profile(bot, who, other):
    found = await profiles.profile(bot.ctx, who, other)
    payload = await prepare(bot.painter, profile_views.profile(found, "animated"))
    assert bool(payload.for_send()["files"]) == bool(found.chart)


async def month_and_void(bot, players):
    """These have no target, and grow with a server. Its games here span 60 days."""
    who, games = visitor(1), players * GAMES_A_PLAYER // 2
    board = partial(leaderboards.page, bot.ctx, who, "kalah", "last-month", 0)
    (month,) = await side_by_side([board], 20)
    print(f"{players:,} players: a month's board {month:.0f} ms", end="")
    for days in (1, 7):
        answered = await timed(voiding.void(bot.ctx, who, games - games * days // 60))
        rated = await timed(voiding.rerate(bot.ctx, GUILD)) / 1000
        print(f"; a game of {days} day(s) ago voided in {answered:.0f} ms,", end="")
        print(f" ratings redone in {rated:.1f} s", end="")
    print()


async def main():
    rng, boards = random.Random(2), positions("kalah", seed=1)

    async def five_boards():
        for game in rng.sample(boards, 5):
            render_board(game)

    def ask(job, bot, players):
        return job(bot, visitor(rng.randint(1, players)), rng.randint(1, players))

    async with (
        bot_with(partial(fill, players=10_000)) as small,
        bot_with(partial(fill, players=100_000)) as large,
    ):
        for job in (leaderboard, profile):
            jobs = [
                partial(ask, job, small, 10_000),
                partial(ask, job, large, 100_000),
                five_boards,
            ]
            low, high, five = await side_by_side(jobs, 300)
            print(
                f"{job.__name__}: {high:.2f} ms with 100,000 players; "
                f"{high / five:.2f}x five boards (target 1x) {verdict(high / five, 1)}; "
                f"{high / low:.2f}x its cost with 10,000 (target 3x) {verdict(high / low, 3)}"
            )
        for bot, players in ((small, 10_000), (large, 100_000)):
            await month_and_void(bot, players)


if __name__ == "__main__":
    asyncio.run(main())
