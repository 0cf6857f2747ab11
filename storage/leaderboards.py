"""Rankings. Each gives one page, the asker's own row, and how many rows there are.

Barred players are on none of them. Players who are level, as the board shows them, share a rank.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from storage import bars, ratings
from storage.bars import BARRED, NOT_BARRED
from storage.ratings import Rating, Tier
from storage.standings import Standing, standing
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
    # The bands count barred players too.
    barred = await bars.listed_ratings(tx, *pool)
    total = await tx.value(f"SELECT total(players) FROM rating_bands WHERE {listed}", *pool)

    async def rank(of: Rating) -> int:
        above = await tx.value(
            f"SELECT total(players) FROM rating_bands WHERE {listed} "
            "AND (tier < ?3 OR tier = ?3 AND band > ?4)",
            *(*pool, of.tier, round(of.rating)),
        )
        return int(above) + 1 - sum(_order(each) < _order(of) for each in barred)

    mine = await ratings.get(tx, *pool, user_id)
    is_listed = mine.games and mine.tier != Tier.UNLISTED and mine not in barred
    ranks = _ranks([_order(row) for row in rows], await rank(rows[0]), offset) if rows else []
    return Page(
        list(map(_ranked, ranks, rows)),
        _ranked(await rank(mine), mine) if is_listed else None,
        int(total) - len(barred),
    )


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

    async def rank(of: sqlite3.Row) -> int:
        ahead = "AND points >= ?4 AND (points > ?4 OR losses < ?5)"
        return await count(ahead, of["points"], of["losses"]) + 1

    rows = await tx.fetch(
        f"SELECT * {listed} ORDER BY points DESC, losses, user_id LIMIT ?4 OFFSET ?5",
        *(*board, limit, offset),
    )
    mine = await tx.fetch(f"SELECT * {listed} AND user_id = ?4", *board, user_id)
    own = ranked(await rank(mine[0]), mine[0]) if mine else None
    scores = [(row["points"], row["losses"]) for row in rows]
    ranks = _ranks(scores, await rank(rows[0]), offset) if rows else []
    return Page(list(map(ranked, ranks, rows)), own, await count(""))


async def by_level_beaten(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    """By the highest level beaten without help. Of those who share a rank, the first is on top."""
    rows = await tx.fetch(
        f"""WITH firsts AS (
            SELECT south_id + north_id AS user_id, level, min(finished_at) AS at FROM games
            WHERE guild_id = ?1 AND {_LISTED_WIN} AND (rules = ?2 OR rules LIKE ?2 || ':%')
            GROUP BY 1, 2
        ), bests AS (
            SELECT user_id, max(level) AS level, at FROM firsts WHERE {NOT_BARRED}
            GROUP BY user_id
        ), board AS (
            SELECT *, row_number() OVER (ORDER BY level DESC, at, user_id) AS line,
                rank() OVER (ORDER BY level DESC) AS rank, count(*) OVER () AS total
            FROM bests
        )
        SELECT * FROM board WHERE user_id = ?3 OR line BETWEEN ?5 + 1 AND ?5 + ?4 ORDER BY line""",
        *(guild_id, variant, user_id, limit, offset),
    )
    found = {row["line"]: Ranked(row["rank"], row["user_id"], level=row["level"]) for row in rows}
    return Page(
        [row for line, row in found.items() if offset < line <= offset + limit],
        next((row for row in found.values() if row.user_id == user_id), None),
        rows[0]["total"] if rows else 0,
    )


async def levels_beaten(tx: Tx, guild_id: int, user_id: int) -> dict[str, int]:
    """The highest in each game that they have played against the computer, or 0."""
    rows = await tx.fetch(
        f"""SELECT substr(rules, 1, instr(rules || ':', ':') - 1),
            max(CASE WHEN {_LISTED_WIN} THEN level ELSE 0 END)
        FROM games WHERE (south_id = ?2 AND guild_id = ?1 OR north_id = ?2 AND guild_id = ?1)
            AND +level AND result IS NOT NULL AND duel_day IS NULL GROUP BY 1""",
        *(guild_id, user_id),
    )
    return {row[0]: row[1] for row in rows}


def _order(rating: Rating) -> Standing:
    return standing(rating.tier, rating.rating)


def _ranks(scores: Sequence[object], first: int, offset: int) -> list[int]:
    """For a page's rows, given the rank of the first, which may be level with the page before."""
    return [first if each == scores[0] else offset + scores.index(each) + 1 for each in scores]


def _ranked(rank: int, rating: Rating) -> Ranked:
    return Ranked(rank, rating.user_id, rating.wins, rating.draws, rating.losses, rating=rating)
