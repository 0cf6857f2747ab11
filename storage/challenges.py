"""Challenges. One that is accepted is deleted, and one that is closed once its message says so."""

from dataclasses import dataclass, replace
from typing import Literal

from storage import messages
from storage.agenda import Subject
from storage.transaction import Tx

First = Literal["me", "opponent", "random"]
Fate = Literal["declined", "cancelled", "expired", "removed", "busy"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    id: int = 0
    guild_id: int
    challenger_id: int
    opponent_id: int | None
    rules: str
    fair: bool = False
    # A position, or None for the classic start or one that is still to be drawn.
    start: str | None = None
    # What the challenger has played of their first turn.
    moves: str = ""
    first: First
    rated: bool
    capped: bool = False
    clock: int | None
    increment: int | None = None
    best_of: int = 1
    expires_at: int
    rematch_of: int | None = None
    quiet: bool = False
    waited: bool = False
    fate: Fate | None = None

    @property
    def subject(self) -> Subject:
        return Subject("challenge", self.id)


async def add(tx: Tx, challenge: Challenge) -> Challenge:
    tx.insert("challenges", challenge)
    return replace(challenge, id=await tx.last_id())


async def get(tx: Tx, challenge_id: int) -> Challenge | None:
    return await tx.one(Challenge, "SELECT * FROM challenges WHERE id = ?", challenge_id)


def save(tx: Tx, old: Challenge, new: Challenge) -> Challenge:
    tx.update("challenges", old, new)
    return new


def close(tx: Tx, challenge: Challenge, fate: Fate, show_at: int | None = None) -> None:
    save(tx, challenge, replace(challenge, fate=fate))
    messages.show(tx, challenge.subject, show_at)


async def rematch_of(tx: Tx, game_id: int) -> Challenge | None:
    sql = "SELECT * FROM challenges WHERE rematch_of = ? AND fate IS NULL"
    return await tx.one(Challenge, sql, game_id)


async def of_player(tx: Tx, user_id: int) -> list[Challenge]:
    """Open ones that they have made or been sent, anywhere."""
    sql = """SELECT * FROM challenges WHERE (challenger_id = ?1 OR opponent_id = ?1)
        AND fate IS NULL ORDER BY id"""
    return await tx.all(Challenge, sql, user_id)


async def open_to_anyone(tx: Tx, guild_id: int, channel_id: int | None) -> list[Challenge]:
    """Those that are on the screen, in one channel or in all, the longest waiting first."""
    return await tx.all(
        Challenge,
        """SELECT challenges.* FROM challenges CROSS JOIN messages
        ON kind = 'challenge' AND subject_id = id
        WHERE opponent_id IS NULL AND challenges.guild_id = ?1 AND fate IS NULL
            AND message_id IS NOT NULL AND channel_id = coalesce(?2, channel_id)
        ORDER BY id""",
        *(guild_id, channel_id),
    )


async def count_open(tx: Tx, guild_id: int, user_id: int) -> int:
    sql = (
        "SELECT count(*) FROM challenges WHERE guild_id = ? AND challenger_id = ? AND fate IS NULL"
    )
    return int(await tx.value(sql, guild_id, user_id))


def remove(tx: Tx, challenge: Challenge) -> None:
    tx.execute("DELETE FROM challenges WHERE id = ?", challenge.id)
    messages.remove(tx, challenge.subject)
