"""Ratings, and how each game changed them."""

from storage.models import Rating, RatingChange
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
