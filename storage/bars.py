"""Who is barred from a server, and the games of theirs that are still to be voided."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from storage.ratings import Rating
from storage.transaction import Tx

# For a query whose first value is the server's id.
BARRED = "user_id IN (SELECT user_id FROM bars WHERE guild_id = ?1)"
NOT_BARRED = f"NOT {BARRED}"

# A tournament's game counts even if the daily limit left it unrated.
_COUNTS = """guild_id = ?1 AND (rated OR (tournament_id AND NOT voided AND result != 'aborted'
    AND reason NOT IN ('forfeit', 'decided')))"""
_THEIR_GAMES = f"""SELECT guild_id, id, ?3 IN (south_id, north_id)
    OR ifnull(tournament_id, 0) IN (SELECT value FROM json_each(?4)) AS is_managers FROM (
    SELECT * FROM games WHERE south_id = ?2 AND {_COUNTS}
    UNION ALL SELECT * FROM games WHERE north_id = ?2 AND {_COUNTS})"""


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


async def count_games(
    tx: Tx, guild_id: int, user_id: int, manager_id: int, own_events: Sequence[int]
) -> tuple[int, int]:
    """Of a player's games that count: those that a manager may void, and the manager's own."""
    sql = f"SELECT total(NOT is_managers), total(is_managers) FROM ({_THEIR_GAMES})"
    ((others, own),) = await tx.fetch(sql, guild_id, user_id, manager_id, json.dumps(own_events))
    return int(others), int(own)


def queue_games(
    tx: Tx, guild_id: int, user_id: int, manager_id: int, own_events: Sequence[int]
) -> None:
    """By game, so that erasing oneself meanwhile saves none."""
    theirs = f"SELECT guild_id, id FROM ({_THEIR_GAMES}) WHERE NOT is_managers"
    values = guild_id, user_id, manager_id, json.dumps(own_events)
    tx.execute(f"INSERT OR IGNORE INTO games_to_void {theirs}", *values)


async def take_games_to_void(tx: Tx, guild_id: int, limit: int) -> list[int]:
    sql = "SELECT game_id FROM games_to_void WHERE guild_id = ? ORDER BY game_id DESC LIMIT ?"
    taken = await tx.column(sql, guild_id, limit)
    if taken:
        sql = "DELETE FROM games_to_void WHERE guild_id = ? AND game_id >= ?"
        tx.execute(sql, guild_id, taken[-1])
    return taken
