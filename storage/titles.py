"""Who topped each month's board. It is read from the results, so a voided game corrects it."""

from dataclasses import dataclass

from storage.bars import NOT_BARRED
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Placing:
    """Players with the same points and losses share a place."""

    place: int
    user_id: int
    points: float


_SCORERS = f"""FROM month_results
    WHERE guild_id = ?1 AND variant = ?2 AND month = ?3 AND points > 0 AND {NOT_BARRED}"""


async def placings(tx: Tx, guild_id: int, variant: str, month: str, places: int) -> list[Placing]:
    return await tx.all(
        Placing,
        f"""SELECT * FROM (
            SELECT rank() OVER (ORDER BY points DESC, losses) AS place, user_id, points {_SCORERS}
            AND points >= (
                SELECT min(points) FROM (SELECT points {_SCORERS} ORDER BY points DESC LIMIT ?4)
            )
        ) WHERE place <= ?4 ORDER BY place, user_id""",
        *(guild_id, variant, month, places),
    )


async def months_played(tx: Tx, guild_id: int, variant: str, before: str) -> list[str]:
    """The latest first. It hops from month to month, and so reads one row of each."""
    earlier = f"""SELECT month FROM month_results
        WHERE guild_id = ?1 AND variant = ?2 AND month < {{}} AND points > 0 AND {NOT_BARRED}
        ORDER BY month DESC LIMIT 1"""
    return await tx.column(
        f"""WITH RECURSIVE played(at) AS (
            SELECT ({earlier.format("?3")})
            UNION ALL SELECT ({earlier.format("at")}) FROM played WHERE at IS NOT NULL
        ) SELECT at FROM played WHERE at IS NOT NULL""",
        *(guild_id, variant, before),
    )


async def won_by(tx: Tx, guild_id: int, user_id: int, before: str) -> list[tuple[str, str]]:
    """Each month and game."""
    rows = await tx.fetch(
        f"""SELECT month, variant FROM month_results AS own
        WHERE user_id = ?2 AND +guild_id = ?1 AND month < ?3 AND points > 0 AND {NOT_BARRED}
        AND (points, losses) = (
            SELECT points, losses FROM month_results
            WHERE guild_id = ?1 AND variant = own.variant AND month = own.month AND {NOT_BARRED}
            ORDER BY points DESC, losses LIMIT 1
        )""",
        *(guild_id, user_id, before),
    )
    return [(row[0], row[1]) for row in rows]


def keep_under(tx: Tx, user_id: int, alias: int, before: str) -> None:
    """For a player about to be erased, whose past titles must not pass to the runners-up."""
    tx.execute(
        """UPDATE month_results SET user_id = ?2 WHERE user_id = ?1 AND month < ?3
        AND guild_id NOT IN (SELECT guild_id FROM bars WHERE user_id = ?1)""",
        *(user_id, alias, before),
    )
