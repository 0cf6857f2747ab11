"""Ratings, and how each game changed them."""

from operator import attrgetter

from storage.models import GameRow, Rating, RatingChange, Tier
from storage.transaction import Tx

_POOL = "guild_id = ? AND variant = ?"


async def get(tx: Tx, guild_id: int, variant: str, user_id: int) -> Rating:
    sql = f"SELECT * FROM ratings WHERE {_POOL} AND user_id = ?"
    stored = await tx.one(Rating, sql, guild_id, variant, user_id)
    return stored or Rating(guild_id, variant, user_id)


async def of_player(tx: Tx, guild_id: int, user_id: int) -> list[Rating]:
    sql = "SELECT * FROM ratings INDEXED BY ratings_by_player WHERE user_id = ? AND guild_id = ?"
    return await tx.all(Rating, sql, user_id, guild_id)


async def save(tx: Tx, rating: Rating) -> None:
    await tx.upsert("ratings", rating, "guild_id, variant, user_id")


async def remove(tx: Tx, rating: Rating) -> None:
    sql = f"DELETE FROM ratings WHERE {_POOL} AND user_id = ?"
    await tx.run(sql, rating.guild_id, rating.variant, rating.user_id)


async def add_change(tx: Tx, change: RatingChange) -> None:
    await tx.insert("rating_changes", change)


async def changes(tx: Tx, game_id: int) -> list[RatingChange]:
    sql = "SELECT * FROM rating_changes WHERE game_id = ? ORDER BY id"
    return await tx.all(RatingChange, sql, game_id)


async def remove_changes(tx: Tx, game_id: int) -> None:
    await tx.run("DELETE FROM rating_changes WHERE game_id = ?", game_id)


async def revise_changes(tx: Tx, revised: list[RatingChange]) -> None:
    """After an earlier game was struck. Who scored what stays as it was."""
    names = ("before", "after", "deviation", "volatility", "wins", "draws", "losses", "streak")
    sql = f"UPDATE rating_changes SET {' = ?, '.join(names)} = ? WHERE id = ?"
    await tx.run_many(sql, map(attrgetter(*names, "id"), revised))


async def change_before(tx: Tx, change: RatingChange) -> RatingChange | None:
    """The same player's previous change in the pool."""
    return await tx.one(
        RatingChange,
        f"SELECT * FROM rating_changes WHERE {_POOL} AND user_id = ? AND id < ? "
        "ORDER BY id DESC LIMIT 1",
        *(change.guild_id, change.variant, change.user_id, change.id),
    )


async def changes_after(tx: Tx, change: RatingChange, games: int) -> list[RatingChange]:
    """Both sides of the pool's next few games, in the order in which they were rated."""
    return await tx.all(
        RatingChange,
        f"SELECT * FROM rating_changes NOT INDEXED WHERE {_POOL} AND id > ? ORDER BY id LIMIT ?",
        *(change.guild_id, change.variant, change.id, 2 * games),
    )


async def history(tx: Tx, of: Rating, limit: int) -> list[RatingChange]:
    """A player's latest changes in one pool, oldest first."""
    sql = f"SELECT * FROM rating_changes WHERE {_POOL} AND user_id = ? ORDER BY id DESC LIMIT ?"
    return (await tx.all(RatingChange, sql, of.guild_id, of.variant, of.user_id, limit))[::-1]


async def oldest_listed(tx: Tx) -> int | None:
    at: int | None = await tx.value("SELECT min(played_at) FROM ratings WHERE tier < 2")
    return at


async def unlist(tx: Tx, played_until: int) -> None:
    sql = "UPDATE ratings SET tier = ? WHERE tier < 2 AND played_at <= ?"
    await tx.run(sql, Tier.UNLISTED, played_until)


async def pools(tx: Tx) -> list[tuple[int, str]]:
    """Each (server, game) that has ratings."""
    rows = await tx.run("SELECT DISTINCT guild_id, variant FROM ratings")
    return [(row[0], row[1]) for row in rows]


async def pool(tx: Tx, guild_id: int, variant: str) -> list[Rating]:
    return await tx.all(Rating, f"SELECT * FROM ratings WHERE {_POOL}", guild_id, variant)


async def rated_games(tx: Tx, guild_id: int, variant: str) -> list[GameRow]:
    """A pool's games, in the order in which they were rated."""
    return await tx.all(
        GameRow,
        """SELECT games.* FROM rating_changes AS change JOIN games ON games.id = game_id
        WHERE change.guild_id = ? AND variant = ? AND user_id = south_id AND rated
        ORDER BY change.id""",
        guild_id,
        variant,
    )


async def games_left_unrated(tx: Tx) -> list[int]:
    return await tx.column(
        "SELECT id FROM games WHERE rated AND result IS NOT NULL "
        "AND (SELECT count(*) FROM rating_changes WHERE game_id = games.id) != 2"
    )
