"""Rankings. Each gives one page, the asker's own row, and how many rows there are.

Barred players are on none of them.
"""

import math
import sqlite3
from dataclasses import dataclass

from storage import bars, ratings
from storage.bars import BARRED, NOT_BARRED
from storage.ratings import Rating, Tier
from storage.transaction import Tx

_LISTED_WIN = """level IS NOT NULL AND NOT helped AND NOT voided AND duel_day IS NULL
    AND (start IS NULL OR fair) AND result = CASE south_id WHEN 0 THEN 'north' ELSE 'south' END"""


@dataclass(frozen=True, slots=True)
class Ranked:
    """One row of a leaderboard."""

    rank: int
    user_id: int
    wins: int = 0
    draws: int = 0
    losses: int = 0
    level: int | None = None
    rating: Rating | None = None


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Ranked]
    own: Ranked | None
    total: int


async def by_rating(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    pool = (guild_id, variant)
    listed = "guild_id = ?1 AND variant = ?2 AND tier < 2"
    rows = await tx.all(
        Rating,
        f"SELECT * FROM ratings WHERE {listed} AND {NOT_BARRED} "
        "ORDER BY tier, rating DESC, user_id LIMIT ?3 OFFSET ?4",
        *(*pool, limit, offset),
    )
    mine = await ratings.get(tx, *pool, user_id)
    total, above = (
        await tx.fetch(
            f"""SELECT total(players), total(players) FILTER (
                WHERE tier < ?3 OR tier = ?3 AND band > ?4
            ) FROM rating_bands WHERE {listed}""",
            *(*pool, mine.tier, math.trunc(mine.rating)),
        )
    )[0]
    # The bands count barred players too.
    barred = await bars.listed_ratings(tx, *pool)
    total -= len(barred)
    own = None
    if mine.games and mine.tier != Tier.UNLISTED and mine not in barred:
        above -= sum(_order(each) < _order(mine) for each in barred)
        above += await tx.value(
            """SELECT count(*) FROM ratings WHERE guild_id = ?1 AND variant = ?2 AND tier = ?3
            AND rating >= ?4 AND rating < CAST(?4 AS INTEGER) + 1
            AND (rating > ?4 OR user_id < ?5)""",
            *(*pool, mine.tier, mine.rating, user_id),
        )
        own = _ranked(int(above) + 1, mine)
    return Page([_ranked(n, row) for n, row in enumerate(rows, offset + 1)], own, int(total))


async def by_results(
    tx: Tx, guild_id: int, variant: str, month: str, user_id: int, limit: int, offset: int
) -> Page:
    """By points won in a month's rated games, then by fewest losses."""
    board = (guild_id, variant, month)
    month_of = "FROM month_results WHERE guild_id = ?1 AND variant = ?2 AND month = ?3"
    listed = f"{month_of} AND {NOT_BARRED}"

    def ranked(rank: int, row: sqlite3.Row) -> Ranked:
        return Ranked(rank, row["user_id"], row["wins"], row["draws"], row["losses"])

    async def count(where: str, *values: object) -> int:
        """Taking the barred off afterwards is quicker than asking about each row."""
        every = f"SELECT count(*) {month_of} {where}"
        sql = f"SELECT ({every}) - ({every} AND {BARRED})"
        return int(await tx.value(sql, *board, *values))

    rows = await tx.fetch(
        f"SELECT * {listed} ORDER BY points DESC, losses, user_id LIMIT ?4 OFFSET ?5",
        *(*board, limit, offset),
    )
    own = None
    for mine in await tx.fetch(f"SELECT * {listed} AND user_id = ?4", *board, user_id):
        above = await count(
            "AND points >= ?4 AND (points > ?4 OR (losses, user_id) < (?5, ?6))",
            *(mine["points"], mine["losses"], user_id),
        )
        own = ranked(above + 1, mine)
    total = await count("")
    return Page([ranked(n, row) for n, row in enumerate(rows, offset + 1)], own, total)


async def by_level_beaten(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    """By the highest level beaten without help, then by who did it first."""
    rows = await tx.fetch(
        f"""WITH firsts AS (
            SELECT south_id + north_id AS user_id, level, min(finished_at) AS at FROM games
            WHERE guild_id = ?1 AND {_LISTED_WIN} AND (rules = ?2 OR rules LIKE ?2 || ':%')
            GROUP BY 1, 2
        ), bests AS (
            SELECT user_id, max(level) AS level, at FROM firsts WHERE {NOT_BARRED}
            GROUP BY user_id
        ), board AS (
            SELECT *, row_number() OVER (ORDER BY level DESC, at, user_id) AS rank,
                count(*) OVER () AS total
            FROM bests
        )
        SELECT * FROM board WHERE user_id = ?3 OR rank BETWEEN ?5 + 1 AND ?5 + ?4 ORDER BY rank""",
        *(guild_id, variant, user_id, limit, offset),
    )
    found = [Ranked(row["rank"], row["user_id"], level=row["level"]) for row in rows]
    return Page(
        [row for row in found if offset < row.rank <= offset + limit],
        next((row for row in found if row.user_id == user_id), None),
        rows[0]["total"] if rows else 0,
    )


async def levels_beaten(tx: Tx, guild_id: int, user_id: int) -> dict[str, int]:
    """The highest in each game that they have played against the computer, or 0."""
    rows = await tx.fetch(
        f"""SELECT substr(rules, 1, instr(rules || ':', ':') - 1), max(iif({_LISTED_WIN}, level, 0))
        FROM games WHERE (south_id = ?2 AND guild_id = ?1 OR north_id = ?2 AND guild_id = ?1)
            AND +level AND result IS NOT NULL AND duel_day IS NULL GROUP BY 1""",
        *(guild_id, user_id),
    )
    return {row[0]: row[1] for row in rows}


def _order(rating: Rating) -> tuple[int, float, int]:
    return rating.tier, -rating.rating, rating.user_id


def _ranked(rank: int, rating: Rating) -> Ranked:
    return Ranked(rank, rating.user_id, rating.wins, rating.draws, rating.losses, rating=rating)
