"""Running SQL inside one transaction, with rows as dataclasses."""

import asyncio
import math
import sqlite3
from collections.abc import Iterable, Sequence, Sized
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import aiosqlite

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Row = TypeVar("_Row")
# More than this would hold up the event loop while they are made into values.
_MANY_ROWS = 500


def marks(values: Sized) -> str:
    """A placeholder for each value, to go in `IN (...)`."""
    return ", ".join("?" * len(values))


@cache
def _columns(model: type) -> list[str]:
    return [field.name for field in fields(model)]


def _insertion(table: str, row: "DataclassInstance") -> tuple[str, list[str]]:
    names = [name for name in _columns(row.__class__) if name != "id"]
    return f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks(names)})", names


class Tx:
    """One transaction. Table and column names come from the code, and values are always bound.

    Writes are sent with the next read or the commit, so that they need no `await`. That is also
    where their errors are raised.
    """

    def __init__(self, connection: aiosqlite.Connection, now: int) -> None:
        self._connection = connection
        # Each statement with the rows of values that it is to be run on.
        self._waiting: list[tuple[str, list[Sequence[object]]]] = []
        self.is_committed = False
        # When the transaction was asked for, so that waiting for its turn costs a move no time.
        self.now = now
        # The earliest time that it has put on the agenda.
        self.next_due = math.inf

    def execute(self, sql: str, *values: object) -> None:
        self._waiting.append((sql, [values]))

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._waiting.append((sql, list(rows)))

    async def fetch(self, sql: str, *values: object) -> list[sqlite3.Row]:
        writes, self._waiting = self._waiting, []
        for write, rows in writes:
            if len(rows) == 1:
                await self._connection.execute_fetchall(write, rows[0])
            elif rows:
                await (await self._connection.executemany(write, rows)).close()
        return list(await self._connection.execute_fetchall(sql, values))

    async def commit(self) -> None:
        await self.fetch("COMMIT")
        self.is_committed = True

    async def value(self, sql: str, *values: object) -> Any:
        rows = await self.fetch(sql, *values)
        return rows[0][0] if rows else None

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.fetch(sql, *values)]

    async def all(self, model: type[_Row], sql: str, *values: object) -> list[_Row]:
        rows = await self.fetch(sql, *values)

        def build() -> list[_Row]:
            names = rows[0].keys() if rows else []
            return [model(**dict(zip(names, row, strict=True))) for row in rows]

        return await asyncio.to_thread(build) if len(rows) > _MANY_ROWS else build()

    async def one(self, model: type[_Row], sql: str, *values: object) -> _Row | None:
        return next(iter(await self.all(model, sql, *values)), None)

    def insert(self, table: str, row: "DataclassInstance") -> None:
        """Any `id` is left to the database."""
        sql, names = _insertion(table, row)
        self.execute(sql, *(getattr(row, name) for name in names))

    async def last_id(self) -> int:
        return int(await self.value("SELECT last_insert_rowid()"))

    def upsert(self, table: str, row: "DataclassInstance", key: str) -> None:
        """Add a row, or overwrite the one that has the same `key` columns."""
        sql, names = _insertion(table, row)
        overwrite = ", ".join(f"{name} = excluded.{name}" for name in names)
        sql += f" ON CONFLICT ({key}) DO UPDATE SET {overwrite}"
        self.execute(sql, *(getattr(row, name) for name in names))

    def update(
        self, table: str, old: Any, new: "DataclassInstance", key: Sequence[str] = ("id",)
    ) -> None:
        """Write only the columns that differ, so that other indexes are left alone."""
        names = [n for n in _columns(new.__class__) if getattr(old, n) != getattr(new, n)]
        if names:
            self.execute(
                f"UPDATE {table} SET {' = ?, '.join(names)} = ? WHERE {' = ? AND '.join(key)} = ?",
                *(getattr(new, name) for name in names),
                *(getattr(old, name) for name in key),
            )
