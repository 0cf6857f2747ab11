"""Alerts that could not be delivered. A player hears them when they next use the bot."""

from collections.abc import Iterable

from storage.agenda import Subject
from storage.transaction import Tx


def add(tx: Tx, guild_id: int, subject: Subject, user_ids: Iterable[int]) -> None:
    rows = ((user_id, guild_id, *subject, tx.now) for user_id in user_ids if user_id > 0)
    tx.execute_many("REPLACE INTO missed_alerts VALUES (?, ?, ?, ?, ?)", rows)


async def waiting(tx: Tx, user_id: int, guild_id: int, limit: int) -> list[Subject]:
    sql = "SELECT kind, subject_id FROM missed_alerts WHERE user_id = ? AND guild_id = ? LIMIT ?"
    return [Subject(*row) for row in await tx.fetch(sql, user_id, guild_id, limit)]


def remove(tx: Tx, user_id: int, guild_id: int, subjects: Iterable[Subject]) -> None:
    tx.execute_many(
        """DELETE FROM missed_alerts
        WHERE user_id = ? AND guild_id = ? AND kind = ? AND subject_id = ?""",
        ((user_id, guild_id, *subject) for subject in subjects),
    )


def remove_old(tx: Tx, before: int) -> None:
    tx.execute("DELETE FROM missed_alerts WHERE missed_at < ?", before)
