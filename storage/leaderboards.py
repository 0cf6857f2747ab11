"""The leaderboards. Each gives one page, the asker's own row, and how many rows there are.

Barred players are on none of them. Players who are level, as the board shows them, share a rank.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from storage import bars, ratings
from storage.bars import NOT_BARRED
from storage.ratings import Rating, Tier
from storage.standings import Standing, standing
from storage.transaction import Tx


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

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


@dataclass(frozen=True, slots=True)
class Page:
    """Some rows of a leaderboard, the asker's row, and the number of rows in all."""

    rows: list[Ranked]
    own: Ranked | None
    total: int


@dataclass(frozen=True, slots=True)
class _Board:
    """The SQL of a board that has a table of players, and `bands` that count those at each score.

    `ahead` picks the rows and the bands that beat a `score`.
    """

    table: str
    bands: str
    where: str
    shown: str
    order: str
    score: Callable[[Ranked], tuple[object, ...]]
    ahead: str


_MONTH = _Board(
    table="month_results",
    bands="month_bands",
    where="guild_id = ?1 AND variant = ?2 AND month = ?3",
    shown="0 AS rank, user_id, wins, draws, losses",
    order="points DESC, losses",
    score=lambda row: (row.points, row.losses),
    ahead="(points > ?4 OR points = ?4 AND losses < ?5)",
)
_LEVELS = _Board(
    table="best_levels",
    bands="level_bands",
    where="guild_id = ?1 AND variant = ?2",
    shown="0 AS rank, user_id, level",
    order="level DESC, at",
    score=lambda row: (row.level,),
    ahead="level > ?3",
)


async def by_rating(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    """Rank players by rating, with the provisional ones after the others."""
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
    """Rank players by points won in a month's rated games, and then by fewest losses."""
    return await _page(tx, _MONTH, (guild_id, variant, month), user_id, limit, offset)


async def by_level_beaten(
    tx: Tx, guild_id: int, variant: str, user_id: int, limit: int, offset: int
) -> Page:
    """Rank players by the highest level beaten without help. Of equals, the first is on top."""
    return await _page(tx, _LEVELS, (guild_id, variant), user_id, limit, offset)


async def levels_beaten(tx: Tx, guild_id: int, user_id: int) -> dict[str, int]:
    """Return a player's best level, or 0, in each game that they have played the computer at."""
    played = await tx.column(
        """SELECT DISTINCT substr(rules, 1, instr(rules || ':', ':') - 1)
        FROM games WHERE (south_id = ?2 OR north_id = ?2) AND +guild_id = ?1
            AND level AND result IS NOT NULL AND duel_day IS NULL ORDER BY 1""",
        *(guild_id, user_id),
    )
    sql = "SELECT variant, level FROM best_levels WHERE user_id = ? AND +guild_id = ?"
    best = await tx.fetch(sql, user_id, guild_id)
    return dict.fromkeys(played, 0) | {row["variant"]: row["level"] for row in best}


async def highest_level_won(tx: Tx, user_id: int, variant: str) -> int | None:
    """Find a player's best win anywhere, even with help, but not in a duel or a set-up position."""
    level: int | None = await tx.value(
        """SELECT max(level) FROM games
        WHERE (south_id = ?1 AND result = 'south' OR north_id = ?1 AND result = 'north')
            AND NOT voided AND duel_day IS NULL AND (start IS NULL OR fair)
            AND (rules = ?2 OR rules LIKE ?2 || ':%')""",
        *(user_id, variant),
    )
    return level


async def _page(
    tx: Tx, board: _Board, key: tuple[object, ...], user_id: int, limit: int, offset: int
) -> Page:
    listed = f"SELECT {board.shown} FROM {board.table} WHERE {board.where} AND {NOT_BARRED}"

    async def count(where: str, *values: object) -> int:
        """Add up the bands, and take off the barred players that they include."""
        barred = f"bars CROSS JOIN {board.table} USING (guild_id, user_id)"
        where = f"WHERE {board.where} AND {where}"
        sql = f"SELECT total(players) - (SELECT count(*) FROM {barred} {where}) FROM {board.bands}"
        return int(await tx.value(f"{sql} {where}", *key, *values))

    async def rank(row: Ranked) -> int:
        return await count(board.ahead, *board.score(row)) + 1

    rows = await tx.all(
        Ranked, f"{listed} ORDER BY {board.order}, user_id LIMIT ? OFFSET ?", *key, limit, offset
    )
    own = await tx.one(Ranked, f"{listed} AND user_id = ?", *key, user_id)
    ranks = _ranks(list(map(board.score, rows)), await rank(rows[0]), offset) if rows else []
    return Page(
        [replace(row, rank=place) for place, row in zip(ranks, rows, strict=True)],
        replace(own, rank=await rank(own)) if own else None,
        await count("true"),
    )


def _order(rating: Rating) -> Standing:
    return standing(rating.tier, rating.rating)


def _ranks(scores: Sequence[object], first: int, offset: int) -> list[int]:
    """Rank a page's rows, given the rank of the first, which may be level with the page before."""
    return [first if each == scores[0] else offset + scores.index(each) + 1 for each in scores]


def _ranked(rank: int, rating: Rating) -> Ranked:
    return Ranked(rank, rating.user_id, rating.wins, rating.draws, rating.losses, rating=rating)
