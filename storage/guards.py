"""What keeps one person from being pestered by another."""

from dataclasses import dataclass

from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Guard:
    """It protects `user_id` from the challenges of `other_id`."""

    user_id: int
    other_id: int
    blocked: bool = False
    declined_at: int = 0
    pinged_at: int = 0


async def get(tx: Tx, user_id: int, other_id: int) -> Guard:
    sql = "SELECT * FROM guards WHERE user_id = ? AND other_id = ?"
    return await tx.one(Guard, sql, user_id, other_id) or Guard(user_id, other_id)


async def save(tx: Tx, guard: Guard) -> None:
    await tx.upsert("guards", guard, "user_id, other_id")


async def remove(tx: Tx, user_id: int, other_id: int) -> None:
    await tx.run("DELETE FROM guards WHERE user_id = ? AND other_id = ?", user_id, other_id)


async def blocked_by(tx: Tx, user_id: int) -> list[int]:
    return await tx.column("SELECT other_id FROM guards WHERE user_id = ? AND blocked", user_id)


async def remove_lapsed(tx: Tx, before: int) -> None:
    await tx.run("DELETE FROM guards WHERE NOT blocked AND max(declined_at, pinged_at) < ?", before)
