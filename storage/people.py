"""Players' names and preferences."""

from collections.abc import Iterable, Sequence

from storage.models import BoardStyle, Preferences
from storage.transaction import Tx


async def remember(tx: Tx, guild_id: int, user_id: int, name: str) -> None:
    await tx.run(
        "INSERT INTO members VALUES (?, ?, ?) ON CONFLICT (guild_id, user_id) "
        "DO UPDATE SET name = excluded.name WHERE name != excluded.name",
        guild_id,
        user_id,
        name,
    )


async def names(tx: Tx, guild_id: int, user_ids: Iterable[int | None]) -> dict[int, str]:
    ids = set(user_ids)
    rows = await tx.run(
        "SELECT user_id, name FROM members "
        f"WHERE guild_id = ? AND user_id IN ({', '.join('?' * len(ids))})",
        guild_id,
        *ids,
    )
    return {user_id: name for user_id, name in rows}  # noqa: C416


async def preferences(tx: Tx, user_id: int) -> Preferences:
    stored = await tx.one(Preferences, "SELECT * FROM preferences WHERE user_id = ?", user_id)
    return stored or Preferences(user_id)


async def board_styles(tx: Tx, user_ids: Sequence[int]) -> list[BoardStyle]:
    """The styles of those who have chosen one."""
    sql = f"SELECT boards FROM preferences WHERE user_id IN ({', '.join('?' * len(user_ids))})"
    return await tx.column(sql, *user_ids)


async def save_preferences(tx: Tx, chosen: Preferences) -> None:
    await tx.upsert("preferences", chosen, "user_id")
