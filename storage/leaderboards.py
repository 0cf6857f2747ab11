"""Rankings. Each gives one page, the asker's own row, and how many rows there are."""

import math
from dataclasses import replace

from storage import ratings
from storage.models import Page, Ranked, Rating, Tier
from storage.transaction import Tx


async def by_rating(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    pool = (guild_id, variant)
    listed = "guild_id = ?1 AND variant = ?2 AND tier < 2"
    rows = await tx.all(
        Rating,
        f"SELECT * FROM ratings WHERE {listed} "
        "ORDER BY tier, rating DESC, user_id LIMIT ?3 OFFSET ?4",
        *(*pool, limit, offset),
    )
    mine = await ratings.get(tx, *pool, user_id)
    total, above = (
        await tx.run(
            f"""SELECT total(players), total(players) FILTER (
                WHERE tier < ?3 OR tier = ?3 AND band > ?4
            ) FROM rating_bands WHERE {listed}""",
            *(*pool, mine.tier, math.trunc(mine.rating)),
        )
    )[0]
    own = None
    if mine.games and mine.tier != Tier.UNLISTED:
        above += await tx.value(
            """SELECT count(*) FROM ratings WHERE guild_id = ?1 AND variant = ?2 AND tier = ?3
            AND rating >= ?4 AND rating < CAST(?4 AS INTEGER) + 1
            AND (rating > ?4 OR user_id < ?5)""",
            *(*pool, mine.tier, mine.rating, user_id),
        )
        own = _ranked(int(above) + 1, mine)
    return Page([_ranked(n, row) for n, row in enumerate(rows, offset + 1)], own, int(total))


async def by_results(
    tx: Tx,
    guild_id: int,
    variant: str,
    span: tuple[int, int],
    user_id: int,
    limit: int,
    offset: int,
) -> Page:
    """By points won in rated games that ended in a span of time, then by fewest losses."""
    page = await _page(
        tx,
        """SELECT user_id, sum(score = 1) AS wins, sum(score = 0.5) AS draws,
            sum(score = 0) AS losses
        FROM rating_changes WHERE guild_id = ?4 AND variant = ?5 AND at >= ?6 AND at < ?7
        AND user_id > 0 GROUP BY user_id""",
        "2 * wins + draws DESC, losses",
        *(user_id, limit, offset, guild_id, variant, *span),
    )

    async def with_rating(row: Ranked) -> Ranked:
        return replace(row, rating=await ratings.get(tx, guild_id, variant, row.user_id))

    own = await with_rating(page.own) if page.own else None
    return Page([await with_rating(row) for row in page.rows], own, page.total)


async def by_level_beaten(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    """By the highest level beaten without help, then by who did it first."""
    return await _page(
        tx,
        """SELECT user_id, max(level) AS level, at FROM (
            SELECT south_id + north_id AS user_id, level, min(finished_at) AS at FROM games
            WHERE guild_id = ?4 AND level IS NOT NULL AND NOT assisted AND NOT voided
                AND (rules = ?5 OR rules LIKE ?5 || ':%')
                AND result = CASE south_id WHEN 0 THEN 'north' ELSE 'south' END
            GROUP BY 1, 2
        ) GROUP BY user_id""",
        "level DESC, at",
        *(user_id, limit, offset, guild_id, variant),
    )


async def _page(
    tx: Tx, table: str, order: str, user_id: int, limit: int, offset: int, *values: object
) -> Page:
    rows = await tx.run(
        f"""SELECT * FROM (
            SELECT *, row_number() OVER (ORDER BY {order}, user_id) AS rank,
                count(*) OVER () AS total
            FROM ({table})
        ) WHERE user_id = ?1 OR rank BETWEEN ?3 + 1 AND ?3 + ?2 ORDER BY rank""",
        *(user_id, limit, offset, *values),
    )
    found = [
        Ranked(**{k: v for k, v in dict(row).items() if k in Ranked.__slots__}) for row in rows
    ]
    return Page(
        [row for row in found if offset < row.rank <= offset + limit],
        next((row for row in found if row.user_id == user_id), None),
        rows[0]["total"] if rows else 0,
    )


def _ranked(rank: int, rating: Rating) -> Ranked:
    return Ranked(rank, rating.user_id, rating.wins, rating.draws, rating.losses, rating=rating)
