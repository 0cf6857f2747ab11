"""Positions that people have set for a channel, and everyone's one try at them."""

from dataclasses import dataclass

from storage.times import DAY
from storage.transaction import Tx

OPEN_DAYS = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class SetPosition:
    id: int = 0
    user_id: int
    guild_id: int
    channel_id: int
    message_id: int | None = None
    can_post: bool
    language: str
    rules: str
    start: str
    moves: str
    # When those moves were over, so that the guard knows that no later game is their source.
    played_at: int
    # The letter of each move that counts as right.
    best: str
    # For a puzzle that asks for a forced win: in how many moves.
    win_within: int | None = None
    set_at: int
    # How many solvers the post shows.
    shown: int = 0

    @property
    def closes_at(self) -> int:
        return self.set_at + OPEN_DAYS * DAY


@dataclass(frozen=True, slots=True)
class Try:
    position_id: int
    user_id: int
    pit: str
    tried_at: int


async def add(tx: Tx, position: SetPosition) -> int:
    tx.insert("set_positions", position)
    return await tx.last_id()


async def get(tx: Tx, position_id: int) -> SetPosition | None:
    return await tx.one(SetPosition, "SELECT * FROM set_positions WHERE id = ?", position_id)


async def posted_as(tx: Tx, message_id: int) -> SetPosition | None:
    sql = "SELECT * FROM set_positions WHERE message_id = ?"
    return await tx.one(SetPosition, sql, message_id)


async def set_since(tx: Tx, user_id: int, since: int) -> list[SetPosition]:
    sql = "SELECT * FROM set_positions WHERE user_id = ? AND set_at >= ?"
    return await tx.all(SetPosition, sql, user_id, since)


def note_message(tx: Tx, position_id: int, message_id: int) -> None:
    tx.execute("UPDATE set_positions SET message_id = ? WHERE id = ?", message_id, position_id)


def note_shown(tx: Tx, position_id: int, solvers: int) -> None:
    tx.execute("UPDATE set_positions SET shown = ? WHERE id = ?", solvers, position_id)


def remove(tx: Tx, position_id: int) -> None:
    tx.execute("DELETE FROM set_positions WHERE id = ?", position_id)


def remove_closed(tx: Tx) -> None:
    tx.execute("DELETE FROM set_positions WHERE set_at <= ?", tx.now - OPEN_DAYS * DAY)


def add_try(tx: Tx, attempt: Try) -> None:
    tx.insert("position_tries", attempt)


async def pit_tried(tx: Tx, position_id: int, user_id: int) -> str | None:
    sql = "SELECT pit FROM position_tries WHERE position_id = ? AND user_id = ?"
    pit: str | None = await tx.value(sql, position_id, user_id)
    return pit


async def tries(tx: Tx, position_id: int) -> list[Try]:
    sql = "SELECT * FROM position_tries WHERE position_id = ? ORDER BY tried_at, user_id"
    return await tx.all(Try, sql, position_id)


async def count_solvers(tx: Tx, position: SetPosition) -> int:
    sql = "SELECT count(*) FROM position_tries WHERE position_id = ? AND instr(?, pit)"
    return int(await tx.value(sql, position.id, position.best))
