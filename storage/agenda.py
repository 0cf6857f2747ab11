"""All that is due. An item leaves when it is done, so a restart is no special case."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from storage.postings import Kind, Subject
from storage.times import MINUTE
from storage.transaction import Tx, marks

Lane = int | str
# Whoever made a change shows it at once. If they never get to, it is due after this long.
GRACE = MINUTE


class Task(StrEnum):
    """Stored by name, so never rename one. `bot.schedule.jobs` says how each is done."""

    SHOW = auto()
    # As SHOW, for a change that nobody is waiting to see.
    TOUCH_UP = auto()
    DELETE = auto()
    CLOCK = auto()
    ALERT = auto()
    WARNING = auto()
    ACCEPTED = auto()
    OFFER = auto()
    RESULT = auto()
    RELINK = auto()
    THINK = auto()
    EXPIRE = auto()
    NO_TAKER = auto()
    SET_ASIDE = auto()
    PAIR = auto()
    ANNOUNCE = auto()
    REMIND = auto()
    POSTPONED = auto()
    BYE = auto()
    WITHDRAWN = auto()
    CALLED_OFF = auto()
    RERATE = auto()
    PANEL = auto()
    PODIUM = auto()
    DAILY = auto()
    CROWN = auto()
    UNCROWN = auto()
    ERASE = auto()
    TIDY = auto()
    BACKUP = auto()


COSMETIC = (Task.TOUCH_UP, Task.RELINK)
# These send nothing, so they neither wait for a channel nor hold one up.
_OWN_LANE = (Task.THINK, Task.PAIR, Task.RERATE, Task.ERASE, Task.TIDY, Task.BACKUP)


class Due(NamedTuple):
    """An item to be. It goes in the lane of `channel_id`, or else of its subject's channel."""

    task: Task
    subject: Subject
    at: int
    user_id: int = 0
    channel_id: int | None = None


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    task: Task
    kind: Kind
    subject_id: int
    user_id: int
    due_at: int
    lane: Lane
    cosmetic: bool
    tries: int

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.subject_id)


_INSERT = """INTO agenda (task, kind, subject_id, user_id, due_at, cosmetic, lane)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce(
        ?7, (SELECT channel_id FROM postings WHERE kind = ?2 AND subject_id = ?3), ?1 || ':' || ?3
    ))"""


def _values(due: Due) -> tuple[object, ...]:
    lane = f"{due.task}:{due.subject.id}" if due.task in _OWN_LANE else due.channel_id
    return due.task, *due.subject, due.user_id, due.at, due.task in COSMETIC, lane


async def put(tx: Tx, *items: Due) -> None:
    """Each replaces the item of the same task, subject and player."""
    if items:
        await tx.run_many(f"REPLACE {_INSERT}", map(_values, items))


async def put_off(tx: Tx, due: Due) -> None:
    """As `put`, but an item that is there keeps its id."""
    same = "ON CONFLICT (subject_id, kind, task, user_id) DO UPDATE SET due_at = excluded.due_at"
    await tx.run(f"INSERT {_INSERT} {same}", *_values(due))


async def delete_message(tx: Tx, channel_id: int, message_id: int, at: int) -> None:
    await put(tx, Due(Task.DELETE, Subject("message", message_id), at, channel_id=channel_id))


async def hasten(tx: Tx, subjects: Iterable[Subject], task: Task, at: int) -> None:
    await tx.run_many(
        "UPDATE agenda SET due_at = min(due_at, ?) WHERE task = ? AND kind = ? AND subject_id = ?",
        ((at, task, *subject) for subject in subjects),
    )


async def pull_back(tx: Tx, seconds: int, now: int) -> None:
    """For when the host's clock has been set back. What then comes early puts itself off."""
    await tx.run("UPDATE agenda SET due_at = max(?1, due_at - ?2) WHERE due_at > ?1", now, seconds)


async def hasten_all(tx: Tx, tasks: Collection[Task], now: int, within: int) -> None:
    """Make due at once those of these tasks that would be within so many seconds."""
    await tx.run(
        f"UPDATE agenda SET due_at = ?1 WHERE due_at BETWEEN ?1 AND ?1 + ?2 "
        f"AND task IN ({marks(tasks)})",
        *(now, within, *tasks),
    )


async def latest_showing(tx: Tx, subject: Subject) -> tuple[int, bool]:
    """The id of the newest call to show this subject, or 0, and whether all are cosmetic."""
    sql = """SELECT coalesce(max(id), 0), min(cosmetic) FROM agenda
        WHERE kind = ? AND subject_id = ? AND task IN ('show', 'touch_up')"""
    ((serial, cosmetic),) = await tx.run(sql, *subject)
    return serial, bool(cosmetic)


async def shown(tx: Tx, subject: Subject, up_to: int) -> None:
    sql = """DELETE FROM agenda
        WHERE kind = ? AND subject_id = ? AND task IN ('show', 'touch_up') AND +id <= ?"""
    await tx.run(sql, *subject, up_to)


async def drop(tx: Tx, subject: Subject, tasks: Collection[Task] = tuple(Task)) -> None:
    sql = f"DELETE FROM agenda WHERE kind = ? AND subject_id = ? AND task IN ({marks(tasks)})"
    await tx.run(sql, *subject, *tasks)


async def next_up(tx: Tx, busy: Collection[Lane], limit: int) -> list[Item]:
    """The earliest items outside the busy lanes, due or not, and then the earliest cosmetic one."""
    earliest = f"""SELECT * FROM (
        SELECT * FROM agenda WHERE cosmetic = ? AND lane NOT IN ({marks(busy)})
        ORDER BY due_at, id LIMIT ?
    )"""
    sql = f"{earliest} UNION ALL {earliest}"
    return await tx.all(Item, sql, False, *busy, limit, True, *busy, 1)


async def gather(tx: Tx, item: Item, not_before: int) -> list[Item]:
    """Every player's item of the same task and subject, oldest first. The others are put off."""
    alike, values = "kind = ? AND subject_id = ? AND task = ?", (*item.subject, item.task)
    sql = f"UPDATE agenda SET due_at = ? WHERE {alike} AND id != ?"
    await tx.run(sql, not_before, *values, item.id)
    return await tx.all(Item, f"SELECT * FROM agenda WHERE {alike} ORDER BY id", *values)


async def done(tx: Tx, item: Item) -> None:
    """Unless it has been scheduled again or put off."""
    await tx.run("DELETE FROM agenda WHERE id = ? AND due_at <= ?", item.id, item.due_at)


async def failed(tx: Tx, item: Item, retry_at: int) -> None:
    await tx.run("UPDATE agenda SET due_at = ?, tries = tries + 1 WHERE id = ?", retry_at, item.id)
