"""The games that go into one record file, and the tournaments that they were played in."""

from collections.abc import Iterable

from storage.games import StoredGame
from storage.transaction import Tx, marks


async def of_player(
    tx: Tx, user_id: int, guild_id: int | None, channel_id: int | None, offset: int, limit: int
) -> list[StoredGame]:
    """Finished ones, in the order in which they ended. None stands for any server or channel."""
    sql = """SELECT games.* FROM games CROSS JOIN messages ON kind = 'game' AND subject_id = id
        WHERE (south_id = ?1 OR north_id = ?1) AND result != 'aborted'
            AND (?2 IS NULL OR games.guild_id = ?2) AND (?3 IS NULL OR channel_id = ?3)
        ORDER BY finished_at, id LIMIT ?4 OFFSET ?5"""
    return await tx.all(StoredGame, sql, user_id, guild_id, channel_id, limit, offset)


async def event_names(tx: Tx, tournament_ids: Iterable[int | None]) -> dict[int, str]:
    ids = set(tournament_ids)
    sql = f"SELECT id, name FROM tournaments WHERE id IN ({marks(ids)})"
    return {row[0]: row[1] for row in await tx.fetch(sql, *ids)}


async def events(tx: Tx, guild_id: int) -> list[tuple[int, str, int]]:
    """The id, name and start of each tournament that has a game or a result, the latest first."""
    sql = """SELECT id, name, coalesce(
            (SELECT started_at FROM games WHERE tournament_id = tournaments.id ORDER BY round),
            (SELECT min(ruled_at) FROM pairings WHERE tournament_id = tournaments.id)
        ) AS began FROM tournaments WHERE guild_id = ? AND began IS NOT NULL ORDER BY id DESC"""
    return [(row[0], row[1], row[2]) for row in await tx.fetch(sql, guild_id)]
