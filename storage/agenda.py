"""All that is due. An item leaves when it is done, so a restart is no special case.

A task is stored by its name, so renaming one takes a migration.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from storage.times import MINUTE
from storage.transaction import Tx, marks

Kind = Literal["game", "challenge", "tournament", "server", "message", "bot"]
Lane = int | str
# Whoever made a change follows it up at once. If they never get to, it is due after this long.
GRACE = MINUTE


class Subject(NamedTuple):
    """What a live message or an item of the agenda is about."""

    kind: Kind
    id: int


THE_BOT = Subject("bot", 0)


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    task: str
    kind: Kind
    subject_id: int
    user_id: int
    due_at: int
    lane: Lane
    # Nobody is waiting for it, so it comes after all else.
    cosmetic: bool
    tries: int

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.subject_id)


_SAME = "task = ? AND kind = ? AND subject_id = ?"


def put(
    tx: Tx,
    task: str,
    subject: Subject,
    at: int | None = None,
    *,
    user_id: int = 0,
    lane: Lane | None = None,
    cosmetic: bool = False,
) -> None:
    """Due now, unless `at` says otherwise. It replaces an item of the same task, subject and
    player, and its lane is that of its subject's channel, unless another is named.
    """
    at = tx.now if at is None else at
    tx.next_due = min(tx.next_due, at)
    tx.execute(
        """REPLACE INTO agenda (task, kind, subject_id, user_id, due_at, cosmetic, lane)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce(
            ?7, (SELECT channel_id FROM messages WHERE kind = ?2 AND subject_id = ?3),
            ?1 || ':' || ?3
        ))""",
        *(task, *subject, user_id, at, cosmetic, lane),
    )


def hasten(tx: Tx, task: str, subject: Subject, at: int | None = None) -> None:
    """If there is such an item, make it due now, or by `at`."""
    at = tx.now if at is None else at
    tx.execute(f"UPDATE agenda SET due_at = min(due_at, ?) WHERE {_SAME}", at, task, *subject)
    tx.next_due = min(tx.next_due, at)


def hasten_all(tx: Tx, task: str) -> None:
    """Make due now those that were only waiting out their grace."""
    sql = """UPDATE agenda SET due_at = ?1
        WHERE task = ?2 AND NOT cosmetic AND due_at BETWEEN ?1 AND ?3"""
    tx.execute(sql, tx.now, task, tx.now + GRACE)
    tx.next_due = tx.now


def bring_forward(tx: Tx, seconds: int) -> None:
    """Make every item due so much sooner. One that then comes early puts itself off."""
    sql = "UPDATE agenda SET due_at = max(?1, due_at - ?2) WHERE due_at > ?1"
    tx.execute(sql, tx.now, seconds)
    tx.next_due = tx.now


def drop(tx: Tx, subject: Subject, *tasks: str) -> None:
    """Remove these tasks of a subject, or all of them if none is named."""
    named = f"AND task IN ({marks(tasks)})" if tasks else ""
    tx.execute(f"DELETE FROM agenda WHERE kind = ? AND subject_id = ? {named}", *subject, *tasks)


async def get(tx: Tx, task: str, subject: Subject) -> Item | None:
    return await tx.one(Item, f"SELECT * FROM agenda WHERE {_SAME}", task, *subject)


async def failing(tx: Tx, task: str, subject: Subject) -> list[int]:
    """The players of the items that have been tried in vain. An item for nobody counts as 0."""
    return await tx.column(f"SELECT user_id FROM agenda WHERE {_SAME} AND tries", task, *subject)


async def next_up(
    tx: Tx, busy_lanes: Collection[Lane], busy_ids: Collection[int], limit: int
) -> list[Item]:
    """The earliest items that are not busy, due or not, and then the earliest cosmetic one."""
    earliest = f"""SELECT * FROM (
        SELECT * FROM agenda WHERE cosmetic = ? AND lane NOT IN ({marks(busy_lanes)})
            AND +id NOT IN ({marks(busy_ids)})
        ORDER BY due_at, id LIMIT ?
    )"""
    busy = (*busy_lanes, *busy_ids)
    return await tx.all(
        Item, f"{earliest} UNION ALL {earliest}", False, *busy, limit, True, *busy, 1
    )


async def gather(tx: Tx, item: Item, not_before: int) -> list[Item]:
    """Every player's item of the same task and subject, oldest first. The others are put off."""
    same = (item.task, *item.subject)
    tx.execute(
        f"UPDATE agenda SET due_at = ? WHERE {_SAME} AND id != ?", not_before, *same, item.id
    )
    return await tx.all(Item, f"SELECT * FROM agenda WHERE {_SAME} ORDER BY id", *same)


def done(tx: Tx, item: Item) -> None:
    """Remove an item, unless it has been planned again or put off."""
    tx.execute("DELETE FROM agenda WHERE id = ? AND due_at <= ?", item.id, item.due_at)


def failed(tx: Tx, item: Item, retry_at: int) -> None:
    """Put an item off even if it was planned again, or a job that replans would never rest."""
    tx.execute(
        f"UPDATE agenda SET due_at = max(due_at, ?), tries = ? WHERE {_SAME} AND user_id = ?",
        *(retry_at, item.tries + 1, item.task, *item.subject, item.user_id),
    )
