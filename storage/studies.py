"""Lines of play that a study board's buttons refer to, since a button holds too little."""

from dataclasses import dataclass

from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Study:
    """Its moves never change, so an old button always means what it meant."""

    id: int
    user_id: int
    rules: str
    start: str
    moves: str
    opened_at: int


async def keep(tx: Tx, row: Study, at_most: int) -> int:
    """The id of this line, new or not. The lines that its player opened longest ago make room."""
    same = "user_id = ?1 AND rules = ?2 AND start = ?3 AND moves = ?4"
    line = (row.user_id, row.rules, row.start, row.moves)
    if found := await tx.value(f"SELECT id FROM studies WHERE {same}", *line):
        await tx.run("UPDATE studies SET opened_at = ? WHERE id = ?", row.opened_at, found)
        return int(found)
    await tx.run(
        """DELETE FROM studies WHERE id IN (
            SELECT id FROM studies WHERE user_id = ?
            ORDER BY opened_at DESC, id DESC LIMIT -1 OFFSET ?
        )""",
        *(row.user_id, at_most - 1),
    )
    return await tx.insert("studies", row)


async def get(tx: Tx, study_id: int, user_id: int) -> Study | None:
    sql = "SELECT * FROM studies WHERE id = ? AND user_id = ?"
    return await tx.one(Study, sql, study_id, user_id)
