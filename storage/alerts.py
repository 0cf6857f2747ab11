"""The alert message that stands for each game."""

from storage.models import Alert
from storage.transaction import Tx


async def get(tx: Tx, game_id: int) -> Alert | None:
    return await tx.one(Alert, "SELECT * FROM alerts WHERE game_id = ?", game_id)


async def save(tx: Tx, alert: Alert) -> None:
    await tx.upsert("alerts", alert, "game_id")


async def remove(tx: Tx, game_id: int) -> None:
    await tx.run("DELETE FROM alerts WHERE game_id = ?", game_id)
