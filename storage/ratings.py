"""Ratings, and how each game changed them."""

from storage.models import GameRow, Rating, RatingChange
from storage.transaction import Tx


async def get(tx: Tx, guild_id: int, variant: str, user_id: int) -> Rating:
    sql = "SELECT * FROM ratings WHERE guild_id = ? AND variant = ? AND user_id = ?"
    stored = await tx.one(Rating, sql, guild_id, variant, user_id)
    return stored or Rating(guild_id, variant, user_id)


async def save(tx: Tx, rating: Rating) -> None:
    await tx.upsert("ratings", rating, "guild_id, variant, user_id")


async def top(tx: Tx, guild_id: int, variant: str, limit: int) -> list[Rating]:
    sql = "SELECT * FROM ratings WHERE guild_id = ? AND variant = ? ORDER BY rating DESC LIMIT ?"
    return await tx.all(Rating, sql, guild_id, variant, limit)


async def add_change(tx: Tx, change: RatingChange) -> None:
    await tx.insert("rating_changes", change)


async def changes(tx: Tx, game_id: int) -> list[RatingChange]:
    return await tx.all(RatingChange, "SELECT * FROM rating_changes WHERE game_id = ?", game_id)


async def pools(tx: Tx) -> list[tuple[int, str]]:
    """Each (server, game) that has ratings."""
    return [
        (row[0], row[1]) for row in await tx.run("SELECT DISTINCT guild_id, variant FROM ratings")
    ]


async def pool(tx: Tx, guild_id: int, variant: str) -> list[Rating]:
    sql = "SELECT * FROM ratings WHERE guild_id = ? AND variant = ?"
    return await tx.all(Rating, sql, guild_id, variant)


async def rated_games(tx: Tx, guild_id: int, variant: str) -> list[GameRow]:
    """A pool's games, in the order in which they were rated."""
    return await tx.all(
        GameRow,
        """SELECT games.* FROM ratings AS player
        CROSS JOIN games ON south_id = player.user_id AND games.guild_id = player.guild_id
        CROSS JOIN rating_changes AS change ON game_id = games.id AND change.user_id = south_id
        WHERE player.guild_id = ?1 AND player.variant = ?2 AND rated
            AND (rules = ?2 OR rules LIKE ?2 || ':%')
        ORDER BY change.id""",
        guild_id,
        variant,
    )


async def games_left_unrated(tx: Tx) -> list[int]:
    return await tx.column(
        "SELECT id FROM games WHERE rated AND result IS NOT NULL "
        "AND (SELECT count(*) FROM rating_changes WHERE game_id = games.id) != 2"
    )
