"""The games that have ended since each of their players last acted."""

from storage.games import StoredGame
from storage.transaction import Tx


def add(tx: Tx, user_id: int, game_id: int) -> None:
    tx.execute("REPLACE INTO missed_endings VALUES (?, ?)", user_id, game_id)


async def of_player(tx: Tx, user_id: int) -> list[StoredGame]:
    sql = """SELECT games.* FROM missed_endings CROSS JOIN games ON id = game_id
        WHERE user_id = ? ORDER BY game_id"""
    return await tx.all(StoredGame, sql, user_id)


def remove(tx: Tx, user_id: int, game_id: int) -> None:
    tx.execute("DELETE FROM missed_endings WHERE user_id = ? AND game_id = ?", user_id, game_id)
