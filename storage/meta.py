"""Single values that the bot keeps about itself."""

from typing import Any

from storage.transaction import Tx


async def get(tx: Tx, key: str) -> Any:
    return await tx.value("SELECT value FROM meta WHERE key = ?", key)


def put(tx: Tx, key: str, value: int | str) -> None:
    tx.execute("REPLACE INTO meta VALUES (?, ?)", key, value)
