"""Positions in which a player missed a clearly best move, kept until they find it."""

from dataclasses import dataclass

from storage.games import StoredGame
from storage.transaction import Tx

_LAST_TURN = "(SELECT coalesce(max(turn), 0) FROM practice WHERE user_id = ?1)"
_OF_VARIANT = "(rules = ?2 OR rules LIKE ?2 || ':%')"


@dataclass(frozen=True, slots=True)
class Mistake:
    user_id: int
    game_id: int
    # How many moves came before it.
    number: int
    # The letter of each move that counts as right.
    best: str
    due_at: int
    # The turn of the practice puzzle after which it was last shown.
    after_turn: int | None = None
    solved: bool = False


async def game_to_search(
    tx: Tx, user_id: int, variant: str, ended_by: int, among: int
) -> StoredGame | None:
    """Find the latest game not yet searched, `among` a player's last that had ended by then."""
    sql = f"""SELECT * FROM (
            SELECT * FROM games WHERE (south_id = ?1 OR north_id = ?1) AND {_OF_VARIANT}
                AND +finished_at <= ?3 AND result != 'aborted' AND moves != ''
            ORDER BY +finished_at DESC, +id DESC LIMIT ?4
        ) WHERE id NOT IN (SELECT game_id FROM searched_games WHERE user_id = ?1)
        ORDER BY finished_at DESC, id DESC LIMIT 1"""
    return await tx.one(StoredGame, sql, user_id, variant, ended_by, among)


def add(tx: Tx, user_id: int, game_id: int, best_by_number: dict[int, str]) -> None:
    """Note that a game has been searched for a player, and what they missed in it."""
    tx.execute("INSERT OR IGNORE INTO searched_games VALUES (?, ?)", user_id, game_id)
    tx.execute_many(
        """INSERT OR IGNORE INTO mistakes (user_id, game_id, number, best, due_at)
        VALUES (?, ?, ?, ?, ?)""",
        [(user_id, game_id, number, best, tx.now) for number, best in best_by_number.items()],
    )


async def get(tx: Tx, user_id: int, game_id: int, number: int) -> Mistake | None:
    sql = "SELECT * FROM mistakes WHERE user_id = ? AND game_id = ? AND number = ?"
    return await tx.one(Mistake, sql, user_id, game_id, number)


async def due(tx: Tx, user_id: int, variant: str, limit: int) -> list[Mistake]:
    sql = f"""SELECT mistakes.* FROM mistakes CROSS JOIN games ON id = game_id
        WHERE user_id = ?1 AND {_OF_VARIANT} AND NOT solved AND due_at <= ?3
        ORDER BY due_at, game_id, number LIMIT ?4"""
    return await tx.all(Mistake, sql, user_id, variant, tx.now, limit)


async def came_last(tx: Tx, user_id: int, due_after: int) -> bool:
    """Say whether a mistake was shown lately, with no practice puzzle since."""
    sql = f"SELECT 1 FROM mistakes WHERE user_id = ?1 AND after_turn = {_LAST_TURN} AND due_at > ?2"
    return bool(await tx.value(sql, user_id, due_after))


def note_shown(tx: Tx, mistake: Mistake, again_at: int) -> None:
    tx.execute(
        f"""UPDATE mistakes SET due_at = ?4, after_turn = {_LAST_TURN}
        WHERE user_id = ?1 AND game_id = ?2 AND number = ?3""",
        *(mistake.user_id, mistake.game_id, mistake.number, again_at),
    )


def note_solved(tx: Tx, mistake: Mistake) -> None:
    sql = "UPDATE mistakes SET solved = 1 WHERE user_id = ? AND game_id = ? AND number = ?"
    tx.execute(sql, mistake.user_id, mistake.game_id, mistake.number)
