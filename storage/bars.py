"""Who is barred from a server, and the games of theirs that are still to be voided."""

from dataclasses import dataclass

from storage.ratings import Rating
from storage.transaction import Tx

# For a query whose first value is the server's id.
BARRED = "user_id IN (SELECT user_id FROM bars WHERE guild_id = ?1)"
NOT_BARRED = f"NOT {BARRED}"

_RATED_GAMES = """SELECT guild_id, id FROM games WHERE south_id = ?2 AND guild_id = ?1 AND rated
    UNION ALL SELECT guild_id, id FROM games WHERE north_id = ?2 AND guild_id = ?1 AND rated"""


@dataclass(frozen=True, slots=True)
class Bar:
    guild_id: int
    user_id: int
    barred_at: int


async def get(tx: Tx, guild_id: int, user_id: int) -> Bar | None:
    sql = "SELECT * FROM bars WHERE guild_id = ? AND user_id = ?"
    return await tx.one(Bar, sql, guild_id, user_id)


async def of_server(tx: Tx, guild_id: int) -> list[Bar]:
    sql = "SELECT * FROM bars WHERE guild_id = ? ORDER BY barred_at DESC, user_id"
    return await tx.all(Bar, sql, guild_id)


def add(tx: Tx, bar: Bar) -> None:
    tx.insert("bars", bar)


def remove(tx: Tx, guild_id: int, user_id: int) -> None:
    tx.execute("DELETE FROM bars WHERE guild_id = ? AND user_id = ?", guild_id, user_id)


async def listed_ratings(tx: Tx, guild_id: int, variant: str) -> list[Rating]:
    """Those that would be on the leaderboard but for a bar."""
    sql = """SELECT ratings.* FROM bars CROSS JOIN ratings USING (guild_id, user_id)
        WHERE bars.guild_id = ? AND variant = ? AND +tier < 2"""
    return await tx.all(Rating, sql, guild_id, variant)


async def count_rated_games(tx: Tx, guild_id: int, user_id: int) -> int:
    return int(await tx.value(f"SELECT count(*) FROM ({_RATED_GAMES})", guild_id, user_id))


def queue_rated_games(tx: Tx, guild_id: int, user_id: int) -> None:
    """By game, so that erasing oneself meanwhile saves none."""
    tx.execute(f"INSERT OR IGNORE INTO games_to_void {_RATED_GAMES}", guild_id, user_id)


async def take_games_to_void(tx: Tx, guild_id: int, limit: int) -> list[int]:
    sql = "SELECT game_id FROM games_to_void WHERE guild_id = ? ORDER BY game_id DESC LIMIT ?"
    taken = await tx.column(sql, guild_id, limit)
    if taken:
        sql = "DELETE FROM games_to_void WHERE guild_id = ? AND game_id >= ?"
        tx.execute(sql, guild_id, taken[-1])
    return taken
