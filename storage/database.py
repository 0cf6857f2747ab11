"""The open database and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import aiosqlite

from storage import schema
from storage.errors import StorageError
from storage.transaction import Tx

BUSY_SECONDS = 2.0
# Faults of the machine, as opposed to mistakes in our SQL.
_TROUBLE = ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN", "CORRUPT")

sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")


class Database:
    """One connection writes and another reads, so a reader never sees half of a write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_commit: list[Callable[[], None]] = []
        self._connections: dict[bool, aiosqlite.Connection] = {}
        # Coroutines that share a connection would share its transaction, so they take turns.
        self._locks = {True: asyncio.Lock(), False: asyncio.Lock()}

    async def open(self) -> None:
        await asyncio.to_thread(schema.migrate, self.path)
        for writes in (True, False):
            connection = await aiosqlite.connect(
                self.path,
                isolation_level=None,
                timeout=BUSY_SECONDS,
                detect_types=sqlite3.PARSE_DECLTYPES,
            )
            self._connections[writes] = connection
            connection.row_factory = sqlite3.Row
            await connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA query_only = {not writes};"
            )

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()

    async def forget_old_pages(self) -> None:
        """Empty the write-ahead log, which may still hold copies of erased rows."""
        async with self._transaction(writes=True, begin=None) as tx:
            await tx.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def read(self) -> AbstractAsyncContextManager[Tx]:
        """One consistent snapshot."""
        return self._transaction(writes=False, begin="BEGIN")

    def glance(self) -> AbstractAsyncContextManager[Tx]:
        """For a single query, which is a snapshot by itself. It saves two trips to the thread."""
        return self._transaction(writes=False, begin=None)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Tx]:
        """All of it is on disk when the block ends, or none of it is."""
        async with self._transaction(writes=True, begin="BEGIN IMMEDIATE") as tx:
            yield tx
        for listener in self.on_commit:
            listener()

    @asynccontextmanager
    async def _transaction(self, *, writes: bool, begin: str | None) -> AsyncIterator[Tx]:
        async with self._locks[writes]:
            if writes not in self._connections:
                raise StorageError("The database is closed.")
            connection = self._connections[writes]
            tx = Tx(connection)
            try:
                if begin:
                    await tx.run(begin)
                yield tx
                if begin:
                    await connection.commit()
            except BaseException as error:
                await connection.rollback()
                if any(name in getattr(error, "sqlite_errorname", "") for name in _TROUBLE):
                    raise StorageError(f"{self.path}: {error}") from error
                raise
