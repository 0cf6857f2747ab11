"""Live messages: what each is about, where it stands, and how that place is reached."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from storage.transaction import Tx, marks

Kind = Literal["game", "challenge", "tournament", "server", "channel", "message", "bot"]
# By the bot's own right to post there, or only by the token of someone's latest command or press.
# A private message is reached by token too, and only one person sees it.
Reach = Literal["channel", "token", "private"]


class Subject(NamedTuple):
    """What a posting, an item of the agenda or a notice is about."""

    kind: Kind
    id: int


@dataclass(frozen=True, slots=True)
class Home:
    guild_id: int
    channel_id: int
    reach: Reach = "channel"

    @property
    def posts_unprompted(self) -> bool:
        return self.reach == "channel"

    @property
    def is_private(self) -> bool:
        return self.reach == "private"


@dataclass(frozen=True, slots=True, kw_only=True)
class Posting:
    kind: Kind
    subject_id: int
    guild_id: int
    channel_id: int
    reach: Reach = "channel"
    message_id: int | None = None
    language: str
    wants_thread: bool = False
    failing_since: int | None = None

    @classmethod
    def new(cls, subject: Subject, home: Home, language: str, wants_thread: bool = False) -> Self:
        return cls(
            kind=subject.kind,
            subject_id=subject.id,
            guild_id=home.guild_id,
            channel_id=home.channel_id,
            reach=home.reach,
            language=language,
            wants_thread=wants_thread,
        )

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.subject_id)

    @property
    def home(self) -> Home:
        return Home(self.guild_id, self.channel_id, self.reach)

    def at(self, home: Home, message_id: int | None) -> Self:
        return replace(self, channel_id=home.channel_id, reach=home.reach, message_id=message_id)


async def get(tx: Tx, subject: Subject) -> Posting | None:
    sql = "SELECT * FROM postings WHERE kind = ? AND subject_id = ?"
    return await tx.one(Posting, sql, *subject)


async def of(tx: Tx, subject: Subject) -> Posting:
    """Every game, challenge and tournament has one."""
    posting = await get(tx, subject)
    assert posting is not None, subject
    return posting


async def by_id(tx: Tx, kind: Kind, ids: Collection[int]) -> dict[int, Posting]:
    sql = f"SELECT * FROM postings WHERE kind = ? AND subject_id IN ({marks(ids)})"
    return {each.subject_id: each for each in await tx.all(Posting, sql, kind, *ids)}


async def add(tx: Tx, posting: Posting) -> None:
    await tx.insert("postings", posting)


async def save(tx: Tx, old: Posting, new: Posting) -> None:
    await tx.update("postings", old, new, key=("kind", "subject_id"))


async def remove(tx: Tx, subject: Subject) -> None:
    await tx.run("DELETE FROM postings WHERE kind = ? AND subject_id = ?", *subject)


async def failing(tx: Tx, guild_id: int) -> list[Posting]:
    sql = """SELECT * FROM postings INDEXED BY postings_failing
        WHERE guild_id = ? AND failing_since IS NOT NULL"""
    return await tx.all(Posting, sql, guild_id)


async def unfinished(tx: Tx, guild_id: int) -> list[Posting]:
    """Those of a server's running games and tournaments."""
    return await tx.all(
        Posting,
        """SELECT postings.* FROM (
            SELECT 'game' AS kind, id AS subject_id FROM games
            WHERE guild_id = ?1 AND result IS NULL UNION ALL
            SELECT 'tournament', id FROM tournaments
            WHERE guild_id = ?1 AND state IN ('open', 'running')
        ) CROSS JOIN postings USING (kind, subject_id)""",
        guild_id,
    )
