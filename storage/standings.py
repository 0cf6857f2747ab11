"""Where players stand on the all-time board, and where they stood at an earlier time."""

from collections import Counter

from storage import bars
from storage.bars import NOT_BARRED
from storage.ratings import PROVISIONAL_GAMES, Tier
from storage.transaction import Tx

# A tier, and the rating as it is shown with its sign turned, so that the lowest is on top.
Standing = tuple[int, int]


def standing(tier: int, rating: float) -> Standing:
    return tier, -round(rating)


async def counts(tx: Tx, guild_id: int, variant: str) -> Counter[Standing]:
    """Count the players who have each standing now."""
    bands = await tx.fetch(
        """SELECT tier, -band, players FROM rating_bands
        WHERE guild_id = ? AND variant = ? AND tier < 2 AND players""",
        *(guild_id, variant),
    )
    players = Counter({(tier, band): count for tier, band, count in bands})
    barred = await bars.listed_ratings(tx, guild_id, variant)
    players.subtract(standing(each.tier, each.rating) for each in barred)
    return players


async def changes(
    tx: Tx, guild_id: int, variant: str, at: int, listed_for: int
) -> list[tuple[int, Standing | None, Standing | None]]:
    """List who has played or dropped off since `at`, with their standing then and their one now.

    A standing is None off the board. Barred and erased players are left out.
    """
    pool = "guild_id = ?1 AND variant = ?2"
    played = f"""SELECT user_id FROM rating_changes INDEXED BY rating_changes_by_time
        WHERE {pool} AND user_id > 0 AND {NOT_BARRED}"""
    rows = await tx.fetch(
        f"""SELECT player.user_id, tier, rating, earlier.after,
            earlier.wins + earlier.draws + earlier.losses < {PROVISIONAL_GAMES}
        FROM ({played} AND at >= ?3 UNION {played} AND at BETWEEN ?3 - ?4 AND ?5 - ?4) AS player
        CROSS JOIN ratings ON ratings.guild_id = ?1 AND ratings.variant = ?2
            AND ratings.user_id = player.user_id AND (played_at >= ?3 OR +tier = 2)
        LEFT JOIN rating_changes AS earlier ON earlier.at > ?3 - ?4 AND earlier.id = (
            SELECT id FROM rating_changes INDEXED BY rating_changes_by_player
            WHERE {pool} AND user_id = player.user_id AND at < ?3 ORDER BY id DESC LIMIT 1
        )""",
        *(guild_id, variant, at, listed_for, tx.now),
    )
    return [
        (
            user_id,
            None if earlier is None else standing(earlier_tier, earlier),
            None if tier == Tier.UNLISTED else standing(tier, rating),
        )
        for user_id, tier, rating, earlier, earlier_tier in rows
    ]


async def time_of_latest(tx: Tx, guild_id: int, variant: str, games: int) -> int:
    """Return when the first of the latest rated `games` ended, or 0 if there are not so many."""
    sql = """SELECT at FROM rating_changes WHERE guild_id = ? AND variant = ?
        ORDER BY at DESC LIMIT 1 OFFSET ?"""
    return await tx.value(sql, guild_id, variant, 2 * games - 1) or 0
