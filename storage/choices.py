"""What each player last chose on the card that sets up a game with a friend."""

from dataclasses import dataclass

from storage.challenges import First
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class LastChoice:
    guild_id: int
    user_id: int
    # These two are as the options of `/challenge` take them.
    variant: str
    clock: int
    first: First
    rated: bool
    best_of: int


async def get(tx: Tx, guild_id: int, user_id: int) -> LastChoice | None:
    sql = "SELECT * FROM last_choices WHERE user_id = ? AND guild_id = ?"
    return await tx.one(LastChoice, sql, user_id, guild_id)


def save(tx: Tx, choice: LastChoice) -> None:
    tx.upsert("last_choices", choice, "user_id, guild_id")
