"""Handing over and erasing a player's or a server's data."""

import hashlib
from typing import Any

from storage.servers import NO_SERVER
from storage.times import DAY
from storage.transaction import Tx

_SEATED = "(south_id = ?1 OR north_id = ?1)"
# The second half lets a partial index serve.
_THEIRS = "user_id = ?1 AND user_id != 0"
# A new table with a user_id belongs in one of these three, and a test sees to it.
DELETED = (
    "members",
    "preferences",
    "alerts",
    "agenda",
    "notices",
    "guards",
    "puzzle_results",
    "studies",
    "month_results",
    "champions",
)
# Or erasing oneself would lift a bar.
KEPT = ("bars",)
ANONYMISED = ("ratings", "rating_changes", "entrants", "byes", "winners")
_PLAYER_COLUMNS = (
    *((table, "user_id") for table in ANONYMISED),
    ("games", "south_id"),
    ("games", "north_id"),
    ("challenges", "challenger_id"),
    ("challenges", "opponent_id"),
    ("tournaments", "organiser_id"),
)
_POSTED = {"challenge": "challenges", "game": "games", "tournament": "tournaments"}
# Tables that are not here go with these or those above, by ON DELETE CASCADE.
OF_SERVERS = (
    "month_results",
    "ratings",
    "rating_bands",
    "puzzle_results",
    "notices",
    "members",
    "club_posts",
    "champions",
    "bars",
    "games_to_void",
    "servers",
    "absences",
)


async def everything_about(tx: Tx, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Every row about a player, without their opponents' ids."""
    tables = DELETED + ANONYMISED + KEPT
    queries = {table: f"SELECT * FROM {table} WHERE {_THEIRS}" for table in tables}
    queries |= {
        "games": f"""SELECT id, games.guild_id, channel_id, rules, start, moves, rated, level,
            clock, increment, started_at, finished_at, result, reason, tournament_id,
            CASE south_id WHEN ?1 THEN 'south' ELSE 'north' END AS side
            FROM games LEFT JOIN postings ON kind = 'game' AND subject_id = id WHERE {_SEATED}""",
        "challenges": """SELECT id, guild_id, rules, expires_at, challenger_id = ?1 AS made_by_you
            FROM challenges WHERE challenger_id = ?1 OR opponent_id = ?1""",
        "tournaments": "SELECT * FROM tournaments WHERE organiser_id = ?1",
    }
    return {name: list(map(dict, await tx.run(sql, user_id))) for name, sql in queries.items()}


async def erase_player(tx: Tx, user_id: int, alias: int) -> None:
    """What opponents share is kept under `alias`, a negative id that names nobody."""
    for table in DELETED:
        await tx.run(f"DELETE FROM {table} WHERE {_THEIRS}", user_id)
    # Other people's blocks of them stay, or being erased would lift those.
    await tx.run("DELETE FROM guards WHERE other_id = ? AND NOT blocked", user_id)
    solo = await tx.column(f"SELECT id FROM games WHERE {_SEATED} AND +level IS NOT NULL", user_id)
    await _remove(tx, "game", solo)
    await tx.run("UPDATE ratings SET tier = 2 WHERE user_id = ?", user_id)
    await tx.run(
        """UPDATE entrants SET status = 'left' WHERE user_id = ? AND status = 'in'
        AND (SELECT state FROM tournaments WHERE id = tournament_id) IN ('open', 'running')""",
        user_id,
    )
    for table, column in _PLAYER_COLUMNS:
        await tx.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", alias, user_id)


async def erase_some_of_server(tx: Tx, guild_id: int, limit: int) -> bool:
    """A few of its games, so that other writers get their turn. Says whether any are left."""
    for kind, table in _POSTED.items():
        # A conversation's games are its players' own, even if it is held in that server.
        sql = f"""SELECT subject_id FROM postings WHERE guild_id = ? AND kind = ?
            AND (SELECT guild_id FROM {table} WHERE id = subject_id) IS NOT {NO_SERVER} LIMIT ?"""
        if ids := await tx.column(sql, guild_id, kind, limit):
            await _remove(tx, kind, ids)
            return True
    for table in OF_SERVERS:
        await tx.run(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    await tx.run("DELETE FROM agenda WHERE kind = 'server' AND subject_id = ?", guild_id)
    return False


async def _remove(tx: Tx, kind: str, ids: list[int]) -> None:
    await tx.run_many(f"DELETE FROM {_POSTED[kind]} WHERE id = ?", [(each,) for each in ids])
    for table in ("postings", "agenda"):
        sql = f"DELETE FROM {table} WHERE kind = ? AND subject_id = ?"
        await tx.run_many(sql, [(kind, each) for each in ids])


async def keep_alias_for_the_day(tx: Tx, user_id: int, alias: int, day: int) -> None:
    """If they have had a rated game today. Their id is not kept, only a digest of it."""
    await tx.run(
        f"""INSERT INTO erased_today SELECT ?2, ?1, ?3
        WHERE EXISTS (SELECT 1 FROM games WHERE {_SEATED} AND rated AND started_at >= ?3 * ?4)""",
        *(alias, _digest(user_id, day), day, DAY),
    )


async def ids_today(tx: Tx, user_id: int, day: int) -> list[int]:
    """A player's id, and any alias that their games of that day are kept under."""
    sql = "SELECT alias FROM erased_today WHERE digest = ?"
    return [user_id, *await tx.column(sql, _digest(user_id, day))]


async def forget_aliases(tx: Tx, before_day: int) -> None:
    await tx.run("DELETE FROM erased_today WHERE day < ?", before_day)


def _digest(user_id: int, day: int) -> str:
    return hashlib.sha256(f"{day}:{user_id}".encode()).hexdigest()
