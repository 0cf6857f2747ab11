"""The alert that stands for each player of each game."""

from dataclasses import dataclass

from storage import messages
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Alert:
    game_id: int
    user_id: int
    channel_id: int
    # 0 where the alert was a line on the board itself.
    message_id: int
    kind: str
    # The game's when it was sent, or -1 if its player is to be alerted again.
    revision: int
    has_board: bool = False


async def of_game(tx: Tx, game_id: int) -> dict[int, Alert]:
    """By player."""
    found = await tx.all(Alert, "SELECT * FROM alerts WHERE game_id = ?", game_id)
    return {alert.user_id: alert for alert in found}


async def of_player(tx: Tx, user_id: int) -> list[Alert]:
    return await tx.all(Alert, "SELECT * FROM alerts WHERE user_id = ?", user_id)


def save(tx: Tx, alert: Alert) -> None:
    tx.upsert("alerts", alert, "game_id, user_id")


def withdraw(tx: Tx, alert: Alert) -> None:
    sql = "DELETE FROM alerts WHERE game_id = ? AND user_id = ?"
    tx.execute(sql, alert.game_id, alert.user_id)
    if alert.message_id:
        messages.delete_later(tx, alert.channel_id, alert.message_id)


def outdate(tx: Tx, game_id: int) -> None:
    """So that its players can be alerted again."""
    tx.execute("UPDATE alerts SET revision = -1 WHERE game_id = ?", game_id)
