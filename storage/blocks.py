"""Who is kept from challenging whom: by a block, or for a while after a decline."""

from dataclasses import dataclass

from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Block:
    """It protects `user_id` from the challenges of `other_id`."""

    user_id: int
    other_id: int
    blocked: bool = False
    declined_at: int = 0
    pinged_at: int = 0


async def get(tx: Tx, user_id: int, other_id: int) -> Block:
    sql = "SELECT * FROM blocks WHERE user_id = ? AND other_id = ?"
    return await tx.one(Block, sql, user_id, other_id) or Block(user_id, other_id)


def save(tx: Tx, block: Block) -> None:
    tx.upsert("blocks", block, "user_id, other_id")


def remove(tx: Tx, user_id: int, other_id: int) -> None:
    tx.execute("DELETE FROM blocks WHERE user_id = ? AND other_id = ?", user_id, other_id)


async def blocked_by(tx: Tx, user_id: int) -> list[int]:
    return await tx.column("SELECT other_id FROM blocks WHERE user_id = ? AND blocked", user_id)


def remove_lapsed(tx: Tx, before: int) -> None:
    tx.execute("DELETE FROM blocks WHERE NOT blocked AND max(declined_at, pinged_at) < ?", before)
