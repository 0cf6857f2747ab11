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
    verdict,
    visitor,
)
from benchmarks.render import positions
from bot.delivery.payload import prepare
from bot.services import leaderboards, profiles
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
    for seat in ("south_id", "north_id"):
        db.execute(
            f"""INSERT INTO rating_changes
                (game_id, guild_id, variant, user_id, at, score, before, after, games)
            SELECT id, guild_id, 'kalah', {seat}, finished_at, 1, 1500, 1400 + id % 200, 1
            FROM games"""
        )


async def leaderboard(bot, who, _other):
    table = await leaderboards.page(bot.ctx, who, "kalah", "all", 0)
    assert table.page.own
    (await prepare(bot.painter, leaderboard_views.leaderboard(table, who.id))).for_send()


async def profile(bot, who, other):
    found = await profiles.profile(bot.ctx, who, other)
    payload = await prepare(bot.painter, profile_views.profile(found, "animated"))
    assert bool(payload.for_send()["files"]) == bool(found.chart)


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


if __name__ == "__main__":
    asyncio.run(main())
