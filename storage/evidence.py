"""The rated games that a manager's report reads. A voided game is no longer rated."""

from storage.games import StoredGame
from storage.transaction import Tx

_RATED = "rated AND result IS NOT NULL"


async def of_player(tx: Tx, guild_id: int, user_id: int, limit: int) -> list[StoredGame]:
    """The latest first."""
    seat = f"SELECT * FROM games WHERE {{}} = ?1 AND guild_id = ?2 AND {_RATED}".format
    sql = f"""{seat("south_id")} UNION ALL {seat("north_id")}
        ORDER BY finished_at DESC, id DESC LIMIT ?3"""
    return await tx.all(StoredGame, sql, user_id, guild_id, limit)


async def of_server(tx: Tx, guild_id: int, variant: str, limit: int) -> list[StoredGame]:
    """The latest first. Games have no index by server, but their messages do."""
    sql = f"""SELECT games.* FROM messages CROSS JOIN games ON id = subject_id
        WHERE messages.guild_id = ?1 AND kind = 'game' AND games.guild_id = ?1 AND {_RATED}
            AND (rules = ?2 OR rules LIKE ?2 || ':%')
        ORDER BY subject_id DESC LIMIT ?3"""
    return await tx.all(StoredGame, sql, guild_id, variant, limit)
