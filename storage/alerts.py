"""The messages that are calling players to their games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from storage.transaction import Tx

Call = Literal["accepted", "paired", "turn", "warning", "offer", "result"]


@dataclass(frozen=True, slots=True)
class Alert:
    game_id: int
    user_id: int
    channel_id: int
    # 0 where the board itself did the calling.
    message_id: int
    call: Call
    revision: int


async def of_game(tx: Tx, game_id: int) -> list[Alert]:
    return await tx.all(Alert, "SELECT * FROM alerts WHERE game_id = ?", game_id)


async def of_player(tx: Tx, user_id: int) -> list[Alert]:
    return await tx.all(Alert, "SELECT * FROM alerts WHERE user_id = ?", user_id)


async def add(tx: Tx, alert: Alert) -> None:
    await tx.insert("alerts", alert)


async def remove(tx: Tx, alert: Alert) -> None:
    sql = "DELETE FROM alerts WHERE game_id = ? AND user_id = ?"
    await tx.run(sql, alert.game_id, alert.user_id)


async def outdate(tx: Tx, game_ids: Iterable[int]) -> None:
    """So that their players are called again."""
    sql = "UPDATE alerts SET revision = -1 WHERE game_id = ?"
    await tx.run_many(sql, ((game_id,) for game_id in game_ids))
