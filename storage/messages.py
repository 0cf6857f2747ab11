"""Live messages: the one message that is kept true about a game, a challenge or a tournament."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, Self

from storage import agenda
from storage.agenda import GRACE, Kind, Subject
from storage.transaction import Tx, marks

SHOW, DELETE = "show", "delete"
# By the bot's own right to post there, or only by the token of someone's latest command or press.
# A private message is edited by token too, and only one person sees it.
Access = Literal["channel", "token", "private"]


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, and how the bot can write there."""

    guild_id: int
    channel_id: int
    access: Access = "channel"

    @property
    def can_post(self) -> bool:
        return self.access == "channel"

    @property
    def is_private(self) -> bool:
        return self.access == "private"


@dataclass(frozen=True, slots=True, kw_only=True)
class LiveMessage:
    kind: Kind
    subject_id: int
    guild_id: int
    channel_id: int
    access: Access = "channel"
    message_id: int | None = None
    language: str
    wants_thread: bool = False
    # Since when every try to show it has failed.
    failing_since: int | None = None
    first_channel_id: int | None = None
    previous_channel_id: int | None = None
    version: int = 0

    @classmethod
    def new(cls, subject: Subject, place: Place, language: str, wants_thread: bool = False) -> Self:
        return cls(
            kind=subject.kind,
            subject_id=subject.id,
            guild_id=place.guild_id,
            channel_id=place.channel_id,
            access=place.access,
            language=language,
            wants_thread=wants_thread,
        )

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.subject_id)

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.access)

    def at(self, place: Place, message_id: int | None) -> Self:
        moved = replace(self, channel_id=place.channel_id, access=place.access)
        if place.channel_id != self.channel_id:
            first = self.first_channel_id or self.channel_id
            moved = replace(moved, first_channel_id=first, previous_channel_id=self.channel_id)
        return replace(moved, message_id=message_id)


def show(tx: Tx, subject: Subject, at: int | None = None, *, cosmetic: bool = False) -> None:
    """Have a message brought up to date. If that is planned already, the more urgent plan wins."""
    at = tx.now if at is None else at
    tx.next_due = min(tx.next_due, at)
    this = "kind = ?1 AND subject_id = ?2"
    tx.execute(f"UPDATE messages SET version = version + 1 WHERE {this}", *subject)
    tx.execute(
        f"""REPLACE INTO agenda (task, kind, subject_id, due_at, cosmetic, lane)
        SELECT '{SHOW}', kind, subject_id, min(?3, coalesce(due_at, ?3)),
            min(?4, coalesce(cosmetic, 1)), channel_id
        FROM messages LEFT JOIN (SELECT * FROM agenda WHERE {this} AND task = '{SHOW}')
        USING (kind, subject_id) WHERE {this}""",
        *(*subject, at, cosmetic),
    )


def show_soon(tx: Tx, subject: Subject) -> None:
    """For a change that its maker is about to show."""
    show(tx, subject, tx.now + GRACE)


def redraw(tx: Tx, subject: Subject, at: int | None = None) -> None:
    """For a change that nobody is waiting to see."""
    show(tx, subject, at, cosmetic=True)


def put_off(tx: Tx, subject: Subject, until: int, *, cosmetic: bool) -> None:
    show(tx, subject, until, cosmetic=cosmetic)
    sql = f"UPDATE agenda SET due_at = ? WHERE kind = ? AND subject_id = ? AND task = '{SHOW}'"
    tx.execute(sql, until, *subject)


def shown(tx: Tx, message: LiveMessage) -> None:
    """It is up to date, unless it has changed again since `message` was read."""
    tx.execute(
        f"""DELETE FROM agenda WHERE kind = ?1 AND subject_id = ?2 AND task = '{SHOW}'
        AND ?3 = (SELECT version FROM messages WHERE kind = ?1 AND subject_id = ?2)""",
        *(*message.subject, message.version),
    )


def delete_later(tx: Tx, channel_id: int, message_id: int) -> None:
    """Have any message of the bot's deleted at Discord."""
    agenda.put(tx, DELETE, Subject("message", message_id), lane=channel_id)


async def get(tx: Tx, subject: Subject) -> LiveMessage | None:
    sql = "SELECT * FROM messages WHERE kind = ? AND subject_id = ?"
    return await tx.one(LiveMessage, sql, *subject)


async def of(tx: Tx, subject: Subject) -> LiveMessage:
    """Every game, challenge and tournament has one."""
    message = await get(tx, subject)
    assert message is not None, subject
    return message


async def by_id(tx: Tx, kind: Kind, ids: Collection[int]) -> dict[int, LiveMessage]:
    sql = f"SELECT * FROM messages WHERE kind = ? AND subject_id IN ({marks(ids)})"
    return {each.subject_id: each for each in await tx.all(LiveMessage, sql, kind, *ids)}


def add(tx: Tx, message: LiveMessage) -> None:
    tx.insert("messages", message)


def save(tx: Tx, old: LiveMessage, new: LiveMessage) -> LiveMessage:
    tx.update("messages", old, new, key=("kind", "subject_id"))
    return new


def remove(tx: Tx, subject: Subject) -> None:
    """With all that was planned about its subject."""
    tx.execute("DELETE FROM messages WHERE kind = ? AND subject_id = ?", *subject)
    agenda.drop(tx, subject)


async def failing(tx: Tx, guild_id: int) -> list[LiveMessage]:
    sql = """SELECT * FROM messages INDEXED BY messages_failing
        WHERE guild_id = ? AND failing_since IS NOT NULL"""
    return await tx.all(LiveMessage, sql, guild_id)


def discount(tx: Tx, seconds: int) -> None:
    """Take time in which nothing could be tried off how long each has been failing."""
    sql = "UPDATE messages SET failing_since = failing_since + ? WHERE failing_since IS NOT NULL"
    tx.execute(sql, seconds)


async def unfinished(tx: Tx, guild_id: int) -> list[LiveMessage]:
    """Those of a server's running games and tournaments."""
    return await tx.all(
        LiveMessage,
        """SELECT messages.* FROM (
            SELECT 'game' AS kind, id AS subject_id FROM games
            WHERE guild_id = ?1 AND result IS NULL UNION ALL
            SELECT 'tournament', id FROM tournaments
            WHERE guild_id = ?1 AND state IN ('open', 'running')
        ) CROSS JOIN messages USING (kind, subject_id)""",
        guild_id,
    )


async def unfinished_in_channels(tx: Tx) -> list[LiveMessage]:
    """Those of all that is open or running, in any server, that the bot can edit by itself."""
    return await tx.all(
        LiveMessage,
        """SELECT messages.* FROM (
            SELECT 'game' AS kind, id AS subject_id FROM games WHERE result IS NULL UNION ALL
            SELECT 'challenge', id FROM challenges UNION ALL
            SELECT 'tournament', id FROM tournaments WHERE state IN ('open', 'running')
        ) CROSS JOIN messages USING (kind, subject_id) WHERE access = 'channel'""",
    )
