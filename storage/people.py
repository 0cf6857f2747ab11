"""Players' names and preferences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from storage.transaction import Tx, marks

BoardStyle = Literal["animated", "still", "text"]


@dataclass(frozen=True, slots=True)
class Preferences:
    user_id: int
    boards: BoardStyle = "animated"
    alerts: bool = True
    language: str | None = None
    by_dm: bool = False
    dm_refused: bool = False
    offered_kazakh: bool = False


class Known(NamedTuple):
    """What is stored about someone who has just used the bot in a server."""

    preferences: Preferences
    name: str | None
    language: str | None
    has_missed_alerts: bool
    # Where the bot itself is not in that server: when its commands were last seen in use, or 0.
    server_used_at: int | None


def remember(tx: Tx, guild_id: int, user_id: int, name: str, language: str | None = None) -> None:
    """Store a member's name, and their language if it is given."""
    tx.execute(
        """INSERT INTO members (guild_id, user_id, name, language) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (guild_id, user_id)
        DO UPDATE SET name = ?3, language = coalesce(?4, language)""",
        *(guild_id, user_id, name, language),
    )


async def language_for(tx: Tx, guild_id: int, user_id: int) -> str | None:
    """For a shared message to one player: the server's choice, or else theirs, if it is known."""
    found: str | None = await tx.value(
        """SELECT coalesce(
            (SELECT language FROM servers WHERE guild_id = ?1),
            (SELECT language FROM preferences WHERE user_id = ?2),
            (SELECT language FROM members WHERE user_id = ?2 AND guild_id = ?1),
            (SELECT max(language) FROM members WHERE user_id = ?2)
        )""",
        *(guild_id, user_id),
    )
    return found


async def names(tx: Tx, guild_id: int, user_ids: Iterable[int | None]) -> dict[int, str]:
    ids = set(user_ids)
    sql = f"SELECT user_id, name FROM members WHERE guild_id = ? AND user_id IN ({marks(ids)})"
    return {row[0]: row[1] for row in await tx.fetch(sql, guild_id, *ids)}


async def known(tx: Tx, guild_id: int, user_id: int) -> Known:
    """Load what is stored about a caller, in one query, since every command and press asks."""
    ((name, language, has_missed_alerts, used_at, *chosen),) = await tx.fetch(
        """SELECT name, members.language,
            EXISTS (SELECT 1 FROM missed_alerts WHERE guild_id = ?1 AND user_id = ?2),
            (SELECT coalesce(used_at, 0) FROM absences WHERE guild_id = ?1), preferences.*
        FROM (SELECT 1) LEFT JOIN preferences ON preferences.user_id = ?2
        LEFT JOIN members ON members.guild_id = ?1 AND members.user_id = ?2""",
        *(guild_id, user_id),
    )
    stored = Preferences(*chosen) if chosen[0] else Preferences(user_id)
    return Known(stored, name, language, bool(has_missed_alerts), used_at)


async def preferences(tx: Tx, user_id: int) -> Preferences:
    return (await preferences_of(tx, [user_id]))[user_id]


async def preferences_of(tx: Tx, user_ids: Sequence[int]) -> dict[int, Preferences]:
    sql = f"SELECT * FROM preferences WHERE user_id IN ({marks(user_ids)})"
    stored = {each.user_id: each for each in await tx.all(Preferences, sql, *user_ids)}
    return {user_id: stored.get(user_id) or Preferences(user_id) for user_id in user_ids}


def save_preferences(tx: Tx, chosen: Preferences) -> None:
    tx.upsert("preferences", chosen, "user_id")


async def has_had_tip(tx: Tx, user_id: int, guild_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM tips WHERE user_id = ? AND guild_id = ? AND channel_id = ?"
    return bool(await tx.value(sql, user_id, guild_id, channel_id))


def note_tip(tx: Tx, user_id: int, guild_id: int, channel_id: int) -> None:
    tx.execute("REPLACE INTO tips VALUES (?, ?, ?)", user_id, guild_id, channel_id)
