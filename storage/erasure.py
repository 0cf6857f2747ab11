"""Handing over and erasing a player's or a server's data."""

from typing import Any

from storage import books
from storage.servers import NO_SERVER
from storage.transaction import Tx

GAMES_AT_ONCE = 100
_SEATED = "(south_id = ?1 OR north_id = ?1)"
# The second half lets a partial index serve.
_THEIRS = "user_id = ?1 AND user_id != 0"
# A new table with a user_id belongs in one of these three, and a test sees to it.
DELETED = (
    "members",
    "last_choices",
    "preferences",
    "alerts",
    "agenda",
    "missed_alerts",
    "missed_endings",
    "tips",
    "blocks",
    "puzzle_results",
    "practice",
    "puzzle_ratings",
    "studies",
    "mistakes",
    "searched_games",
    "position_tries",
    "set_positions",
    "duels",
    "month_results",
    "best_levels",
    "champions",
)
# Or erasing oneself would lift a bar.
KEPT = ("bars",)
ANONYMISED = ("ratings", "rating_changes", "entrants", "winners", "books", "mornings")
_PLAYER_COLUMNS = (
    *((table, "user_id") for table in ANONYMISED if table != "rating_changes"),
    ("challenges", "challenger_id"),
    ("challenges", "opponent_id"),
    ("tournaments", "organiser_id"),
    ("pairings", "south_id"),
    ("pairings", "north_id"),
)
_POSTED = {"challenge": "challenges", "game": "games", "tournament": "tournaments"}
# Tables that are not here go with these or those above, by ON DELETE CASCADE.
OF_SERVERS = (
    "month_results",
    "month_bands",
    "best_levels",
    "level_bands",
    "ratings",
    "rating_bands",
    "duels",
    "puzzle_results",
    "missed_alerts",
    "tips",
    "members",
    "last_choices",
    "club_posts",
    "set_positions",
    "mornings",
    "champions",
    "bars",
    "games_to_void",
    "books",
    "servers",
    "absences",
)


async def everything_about(tx: Tx, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Return every row about a player, without their opponents' ids."""
    tables = DELETED + ANONYMISED + KEPT
    queries = {table: f"SELECT * FROM {table} WHERE {_THEIRS}" for table in tables}
    queries |= {
        "games": f"""SELECT id, games.guild_id, channel_id, rules, start, moves, move_times, rated,
            level, duel_day, clock, increment, started_at, finished_at, result, reason,
            tournament_id, CASE south_id WHEN ?1 THEN 'south' ELSE 'north' END AS side
            FROM games LEFT JOIN messages ON kind = 'game' AND subject_id = id WHERE {_SEATED}""",
        "challenges": """SELECT id, guild_id, rules, start, moves, expires_at,
            challenger_id = ?1 AS made_by_you
            FROM challenges WHERE challenger_id = ?1 OR opponent_id = ?1""",
        "pairings": f"""SELECT tournament_id, round, north_id IS NULL AS bye, ruling, reason,
            CASE south_id WHEN ?1 THEN 'south' ELSE 'north' END AS side,
            CASE south_id WHEN ?1 THEN south_ready_until ELSE north_ready_until END AS ready_until,
            CASE south_id WHEN ?1 THEN south_ready_for ELSE north_ready_for END AS ready_for
            FROM pairings WHERE {_SEATED}""",
        "tournaments": "SELECT * FROM tournaments WHERE organiser_id = ?1",
    }
    return {name: list(map(dict, await tx.fetch(sql, user_id))) for name, sql in queries.items()}


async def player_ids(tx: Tx) -> list[int]:
    """Return the id of everyone about whom there is something to erase."""
    columns = (
        *((table, "user_id") for table in DELETED),
        *_PLAYER_COLUMNS,
        ("games", "south_id"),
        ("games", "north_id"),
    )
    each = (f"SELECT {column} FROM {table} WHERE {column} > 0" for table, column in columns)
    return await tx.column(" UNION ".join(each))


def erase_player(tx: Tx, user_id: int, alias: int) -> None:
    """Erase a player. What opponents share is kept under `alias`, a negative id for nobody.

    Their games may be many, so those are left for `erase_some_games`.
    """
    tx.execute("INSERT INTO erasures SELECT ?, ?, coalesce(max(id), 0) FROM games", alias, user_id)
    # Someone may be studying an exported game, which knows its players only by name.
    for seat in ("south", "north"):
        named = f"{seat} IN (SELECT name FROM members WHERE user_id = ?)"
        tx.execute(f"UPDATE studies SET {seat} = '' WHERE {named}", user_id)
    for table in DELETED:
        tx.execute(f"DELETE FROM {table} WHERE {_THEIRS}", user_id)
    # Other people's blocks of them stay, or being erased would lift those.
    tx.execute("DELETE FROM blocks WHERE other_id = ? AND NOT blocked", user_id)
    tx.execute("UPDATE ratings SET tier = 2 WHERE user_id = ?", user_id)
    tx.execute(
        """UPDATE entrants SET status = 'left' WHERE user_id = ? AND status = 'in'
        AND (SELECT state FROM tournaments WHERE id = tournament_id) IN ('open', 'running')""",
        user_id,
    )
    # The alias is not barred, and would win back a title that the bar had passed on.
    tx.execute(
        """UPDATE entrants SET status = 'removed' WHERE user_id = ?1
        AND (SELECT guild_id FROM tournaments WHERE id = tournament_id)
            IN (SELECT guild_id FROM bars WHERE user_id = ?1)""",
        user_id,
    )
    for table, column in _PLAYER_COLUMNS:
        tx.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", alias, user_id)


async def erase_some_games(tx: Tx) -> bool:
    """Erase a few of erased players' games, and say whether there was anything to do.

    Those against the computer are deleted, and the rest go to the alias.
    """
    for alias, user_id, last_id in await tx.fetch("SELECT * FROM erasures LIMIT 1"):
        # Writing `+id` has the seat's index serve, rather than a walk through all games.
        theirs = "SELECT id, level FROM games WHERE {} = ?1 AND +id <= ?2".format
        found = await tx.fetch(
            f"{theirs('south_id')} UNION ALL {theirs('north_id')} LIMIT {GAMES_AT_ONCE}",
            *(user_id, last_id),
        )
        _remove(tx, "game", [game_id for game_id, level in found if level])
        kept = [(alias, user_id, game_id) for game_id, level in found if not level]
        for seat in ("south_id", "north_id"):
            tx.execute_many(f"UPDATE games SET {seat} = ? WHERE {seat} = ? AND id = ?", kept)
        sql = "UPDATE rating_changes SET user_id = ? WHERE user_id = ? AND game_id = ?"
        tx.execute_many(sql, kept)
        if not found:
            tx.execute("DELETE FROM erasures WHERE alias = ?", alias)
        return True
    return False


async def finish(tx: Tx) -> None:
    """Finish any erasure that is under way, so that no player has two ids."""
    while await erase_some_games(tx):
        pass


async def erase_some_of_server(tx: Tx, guild_id: int, limit: int) -> bool:
    """Erase a little of a server, so that other writers get their turn. Say if more is left."""
    if await books.erase_some(tx, guild_id):
        return True
    for kind, table in _POSTED.items():
        # A conversation's games are its players' own, even if it is held in that server.
        sql = f"""SELECT subject_id FROM messages WHERE guild_id = ? AND kind = ?
            AND (SELECT guild_id FROM {table} WHERE id = subject_id) IS NOT {NO_SERVER} LIMIT ?"""
        if ids := await tx.column(sql, guild_id, kind, limit):
            _remove(tx, kind, ids)
            return True
    for table in OF_SERVERS:
        tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    tx.execute("DELETE FROM agenda WHERE kind = 'server' AND subject_id = ?", guild_id)
    return False


def _remove(tx: Tx, kind: str, ids: list[int]) -> None:
    tx.execute_many(f"DELETE FROM {_POSTED[kind]} WHERE id = ?", [(each,) for each in ids])
    for table in ("messages", "agenda"):
        sql = f"DELETE FROM {table} WHERE kind = ? AND subject_id = ?"
        tx.execute_many(sql, [(kind, each) for each in ids])
