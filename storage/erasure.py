"""Handing over and erasing a player's or a server's data."""

from typing import Any

from storage.models import GameRow
from storage.transaction import Tx

_SEATED = "(south_id = ?1 OR north_id = ?1)"
# A new table with a user_id belongs in one of these two, and a test sees to it.
DELETED = ("members", "preferences", "alerts", "puzzle_results", "month_results")
ANONYMISED = ("ratings", "rating_changes", "entrants", "byes")
# Tables that are not here go with these, by ON DELETE CASCADE.
OF_SERVERS = (
    "challenges",
    "month_results",
    "games",
    "tournaments",
    "ratings",
    "rating_bands",
    "puzzle_results",
    "members",
    "servers",
)


async def everything_about(tx: Tx, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Every row about a player, without other players' ids."""
    queries = {table: f"SELECT * FROM {table} WHERE user_id = ?1" for table in DELETED + ANONYMISED}
    queries |= {
        "games": f"""SELECT id, guild_id, channel_id, rules, moves, rated, level, clock, started_at,
            finished_at, result, reason, tournament_id,
            CASE south_id WHEN ?1 THEN 'south' ELSE 'north' END AS side
            FROM games WHERE {_SEATED}""",
        "challenges": """SELECT id, guild_id, rules, expires_at, challenger_id = ?1 AS made_by_you
            FROM challenges WHERE ?1 IN (challenger_id, opponent_id)""",
        "tournaments": "SELECT * FROM tournaments WHERE organiser_id = ?1",
    }
    return {name: list(map(dict, await tx.run(sql, user_id))) for name, sql in queries.items()}


async def running_anywhere(tx: Tx, user_id: int) -> list[GameRow]:
    return await tx.all(GameRow, f"SELECT * FROM games WHERE {_SEATED} AND result IS NULL", user_id)


async def erase_player(tx: Tx, user_id: int, alias: int, now: int) -> None:
    """What opponents share is kept under `alias`, a negative id that names nobody."""
    for table in DELETED:
        await tx.run(f"DELETE FROM {table} WHERE user_id = ?", user_id)
    await tx.run("DELETE FROM challenges WHERE ? IN (challenger_id, opponent_id)", user_id)
    await tx.run(f"DELETE FROM games WHERE {_SEATED} AND level IS NOT NULL", user_id)
    await tx.run("UPDATE ratings SET tier = 2 WHERE user_id = ?", user_id)
    await tx.run(
        "UPDATE tournaments SET redraw_at = ?2 WHERE state IN ('open', 'running') AND "
        "(organiser_id = ?1 OR id IN (SELECT tournament_id FROM entrants WHERE user_id = ?1))",
        user_id,
        now,
    )
    await tx.run("UPDATE entrants SET status = 'left' WHERE user_id = ? AND status = 'in'", user_id)
    columns = [(table, "user_id") for table in ANONYMISED]
    columns += [("games", "south_id"), ("games", "north_id"), ("tournaments", "organiser_id")]
    for table, column in columns:
        await tx.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", alias, user_id)


async def erase_server(tx: Tx, guild_id: int) -> None:
    for table in (*OF_SERVERS, "departures"):
        await tx.run(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
