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


async def keep(tx: Tx, study: Study, at_most: int) -> int:
    """The id of this line, new or not. The lines that its player opened longest ago make room."""
    same = "user_id = ?1 AND rules = ?2 AND start = ?3 AND moves = ?4"
    line = (study.user_id, study.rules, study.start, study.moves)
    if found := await tx.value(f"SELECT id FROM studies WHERE {same}", *line):
        tx.execute("UPDATE studies SET opened_at = ? WHERE id = ?", study.opened_at, found)
        return int(found)
    tx.execute(
        """DELETE FROM studies WHERE id IN (
            SELECT id FROM studies WHERE user_id = ?
            ORDER BY opened_at DESC, id DESC LIMIT -1 OFFSET ?
        )""",
        *(study.user_id, at_most - 1),
    )
    tx.insert("studies", study)
    return await tx.last_id()


async def get(tx: Tx, study_id: int, user_id: int) -> Study | None:
    sql = "SELECT * FROM studies WHERE id = ? AND user_id = ?"
    return await tx.one(Study, sql, study_id, user_id)
