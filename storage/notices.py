"""What players are to hear when they next use the bot."""

from collections.abc import Iterable

from storage.postings import Subject
from storage.transaction import Tx

_ONE = "user_id = ? AND guild_id = ? AND kind = ? AND subject_id = ?"


async def add(tx: Tx, guild_id: int, subject: Subject, user_ids: Iterable[int]) -> None:
    rows = ((user_id, guild_id, *subject) for user_id in user_ids if user_id > 0)
    await tx.run_many("REPLACE INTO notices VALUES (?, ?, ?, ?, 0)", rows)


async def waiting(tx: Tx, user_id: int, guild_id: int, limit: int) -> list[Subject]:
    sql = "SELECT kind, subject_id FROM notices WHERE user_id = ? AND guild_id = ? AND NOT told"
    return [Subject(*row) for row in await tx.run(f"{sql} LIMIT ?", user_id, guild_id, limit)]


async def remove(tx: Tx, user_id: int, guild_id: int, subjects: Iterable[Subject]) -> None:
    rows = ((user_id, guild_id, *subject) for subject in subjects)
    await tx.run_many(f"DELETE FROM notices WHERE {_ONE}", rows)


async def was_told(tx: Tx, user_id: int, guild_id: int, subject: Subject) -> bool:
    sql = f"SELECT told FROM notices WHERE {_ONE}"
    return bool(await tx.value(sql, user_id, guild_id, *subject))


async def note_told(tx: Tx, user_id: int, guild_id: int, subject: Subject) -> None:
    await tx.run("REPLACE INTO notices VALUES (?, ?, ?, ?, 1)", user_id, guild_id, *subject)
