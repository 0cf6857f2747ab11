"""Who moved up the all-time board."""

import random
from itertools import pairwise

from bot.rankings.rules import ratings as rating_rules
from bot.rankings.rules.climbers import Climber, climbers
from storage import bars, erasure, games, leaderboards, ratings
from storage.times import DAY

GUILD, BARRED, ERASED = 1, 3, 4


async def board(tx):
    page = await leaderboards.by_rating(tx, GUILD, "kalah", 0, 100, 0)
    return {row.user_id: row for row in page.rows}


async def play(tx, winner, loser):
    tx.execute(
        """INSERT INTO games (guild_id, rules, moves, revision, south_id, north_id, rated,
            started_at, finished_at, result, reason, south_may_offer, north_may_offer,
            south_acted_at, north_acted_at)
        VALUES (?1, 'kalah', '', 0, ?2, ?3, 1, ?4, ?4, 'south', 'resigned', 0, 0, 0, 0)""",
        *(GUILD, winner, loser, tx.now),
    )
    await rating_rules.record(tx, await games.get(tx, await tx.last_id()))


async def test_climbs_are_the_differences_between_the_boards_that_were_shown(club):
    rng, shown = random.Random(1), {}
    async with club.env.bot.ctx.db.write() as tx:
        for user_id in (BARRED, ERASED):
            bars.add(tx, bars.Bar(GUILD, user_id, 0))
        # Players come and go, so some are new and some drop off between any two boards.
        for step in range(12):
            tx.now += 20 * DAY
            ratings.unlist(tx, tx.now - rating_rules.LISTED_FOR)
            shown[tx.now] = await board(tx)
            for _ in range(12):
                await play(tx, *rng.sample([1, 2, BARRED, ERASED, *range(5 + step, 11 + step)], 2))
        erasure.erase_player(tx, ERASED, -1)
        bars.remove(tx, GUILD, ERASED)
        await erasure.finish(tx)
        now = shown[tx.now + 1] = await board(tx)

        times, climbs = list(shown), 0
        for since, until in [*pairwise(times), (times[5], times[-1])]:
            before, after = shown[since], shown[until]
            expected = [
                Climber(user_id, before[user_id].rank - row.rank, now[user_id].rank)
                for user_id, row in after.items()
                if user_id in before.keys() & now.keys() and row.rank < before[user_id].rank
                if (row.rating.tier, -round(row.rating.rating))
                < (before[user_id].rating.tier, -round(before[user_id].rating.rating))
            ]
            expected.sort(key=lambda each: (-each.places, each.rank, each.user_id))
            assert await climbers(tx, GUILD, "kalah", since, until) == expected
            climbs += len(expected)
    assert climbs > 15
