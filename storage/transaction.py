"""Running SQL inside one transaction, with rows as dataclasses."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence, Sized
from contextlib import closing
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

import aiosqlite

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Row = TypeVar("_Row")
# More than this would hold up the event loop while they are made into values.
_MANY_ROWS = 500
_GIVE_NO_ROWS = ("BEGIN", "INSERT", "REPLACE", "UPDATE", "DELETE")
_Statement = tuple[str, Sequence[object]]


def marks(values: Sized) -> str:
    """A placeholder for each value, to go in `IN (...)`."""
    return ", ".join("?" * len(values))


@cache
def _columns(model: type) -> list[str]:
    return [field.name for field in fields(model)]


@cache
def _insertion(table: str, model: type) -> tuple[str, list[str]]:
    names = [name for name in _columns(model) if name != "id"]
    return f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks(names)})", names


def _run_all(connection: sqlite3.Connection, batch: list[_Statement]) -> list[sqlite3.Row]:
    """The rows of the last statement."""
    with closing(connection.cursor()) as cursor:
        for statement in batch:
            cursor.execute(*statement)
        return cursor.fetchall()


class Tx:
    """Table and column names come from the code; every value is a bound parameter.

    A trip to the connection's thread costs more than most statements, so writes go with the next
    read or the commit. That is also where their errors are raised.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._waiting: list[_Statement] = []

    async def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        self._waiting.append((sql, values))
        if sql.startswith(_GIVE_NO_ROWS):
            return []
        batch, self._waiting = self._waiting, []
        # aiosqlite has no public way to run several statements in one trip.
        opened: Any = self._connection
        rows: list[sqlite3.Row] = await opened._execute(_run_all, opened._conn, batch)
        return rows

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._waiting += [(sql, values) for values in rows]

    async def value(self, sql: str, *values: object) -> Any:
        rows = await self.run(sql, *values)
        return rows[0][0] if rows else None

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.run(sql, *values)]

    async def all(self, model: type[_Row], sql: str, *values: object) -> list[_Row]:
        rows = await self.run(sql, *values)

        def build() -> list[_Row]:
            names = rows[0].keys() if rows else []
            return [model(**dict(zip(names, row, strict=True))) for row in rows]

        return await asyncio.to_thread(build) if len(rows) > _MANY_ROWS else build()

    async def one(self, model: type[_Row], sql: str, *values: object) -> _Row | None:
        return next(iter(await self.all(model, sql, *values)), None)

    async def insert(self, table: str, row: "DataclassInstance") -> int:
        """Add a row, leaving its `id` to the database, and return that id."""
        sql, names = _insertion(table, row.__class__)
        await self.run(sql, *(getattr(row, name) for name in names))
        return int(await self.value("SELECT last_insert_rowid()"))

    async def upsert(self, table: str, row: "DataclassInstance", key: str) -> None:
        """Add a row, or overwrite the one that has the same `key` columns."""
        await self.upsert_many(table, [row], key)

    async def upsert_many(self, table: str, rows: Sequence["DataclassInstance"], key: str) -> None:
        if rows:
            sql, names = _insertion(table, rows[0].__class__)
            overwrite = ", ".join(f"{name} = excluded.{name}" for name in names)
            sql += f" ON CONFLICT ({key}) DO UPDATE SET {overwrite}"
            await self.run_many(sql, map(attrgetter(*names), rows))

    async def update(
        self, table: str, old: Any, new: "DataclassInstance", key: Sequence[str] = ("id",)
    ) -> None:
        """Write only the columns that differ, so that other indexes are left alone."""
        names = [n for n in _columns(new.__class__) if getattr(old, n) != getattr(new, n)]
        if names:
            await self.run(
                f"UPDATE {table} SET {' = ?, '.join(names)} = ? WHERE {' = ? AND '.join(key)} = ?",
                *(getattr(new, name) for name in names),
                *(getattr(old, name) for name in key),
            )
