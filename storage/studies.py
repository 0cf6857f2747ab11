"""Lines of play that a study board's buttons refer to, since a button holds too little."""

from dataclasses import dataclass

from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Study:
    """A stored line. Its moves never change, so an old button always means what it meant."""

    id: int
    user_id: int
    rules: str
    start: str
    moves: str
    opened_at: int
    # The stored game that it is from. Its players' names are looked up, so that they can be erased.
    game_id: int = 0
    # The players' names, if it is from a file.
    south: str = ""
    north: str = ""


async def keep(tx: Tx, study: Study, at_most: int) -> int:
    """Store a line if it is new, and return its id. Its player's oldest lines make room."""
    same = "(user_id, rules, start, moves, game_id, south, north) = (?, ?, ?, ?, ?, ?, ?)"
    source = (study.game_id, study.south, study.north)
    line = (study.user_id, study.rules, study.start, study.moves, *source)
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
