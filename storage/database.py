"""The open database and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Literal, get_args

import aiosqlite

from storage import schema
from storage.errors import StorageError
from storage.transaction import Tx

BUSY_SECONDS = 2.0
# Faults of the machine, as opposed to mistakes in our SQL.
_TROUBLE = ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN", "CORRUPT")

sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")


_Role = Literal["write", "read", "long read"]


class Database:
    """One connection writes and others read, so a reader never sees half of a write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_commit: list[Callable[[], None]] = []
        self.on_trouble: list[Callable[[], None]] = []
        self._connections: dict[_Role, aiosqlite.Connection] = {}
        # Coroutines that share a connection would share its transaction, so they take turns.
        self._locks = {role: asyncio.Lock() for role in get_args(_Role)}

    async def open(self) -> None:
        await asyncio.to_thread(schema.migrate, self.path)
        for role in get_args(_Role):
            connection = await aiosqlite.connect(
                self.path,
                isolation_level=None,
                timeout=BUSY_SECONDS,
                detect_types=sqlite3.PARSE_DECLTYPES,
            )
            self._connections[role] = connection
            connection.row_factory = sqlite3.Row
            await connection.executescript(
                # On macOS a plain fsync stops at the drive's cache.
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA query_only = {role != 'write'};"
            )

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()

    async def forget_old_pages(self) -> None:
        """Empty the write-ahead log, which may still hold copies of erased rows."""
        # A long read would keep the checkpoint waiting, and with it every writer.
        async with self._locks["long read"], self._transaction("write", begin=None) as tx:
            await tx.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def read(self) -> AbstractAsyncContextManager[Tx]:
        """One consistent snapshot."""
        return self._transaction("read", begin="BEGIN")

    def read_long(self) -> AbstractAsyncContextManager[Tx]:
        """As `read`, for what grows with a server or a player's past, and must hold up no move."""
        return self._transaction("long read", begin="BEGIN")

    def read_once(self) -> AbstractAsyncContextManager[Tx]:
        """For a single query, which is a snapshot by itself. It saves two trips to the thread."""
        return self._transaction("read", begin=None)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Tx]:
        """All of it is on disk when the block ends, or none of it is."""
        async with self._transaction("write", begin="BEGIN IMMEDIATE") as tx:
            yield tx
        for listener in self.on_commit:
            listener()

    @asynccontextmanager
    async def _transaction(self, role: _Role, *, begin: str | None) -> AsyncIterator[Tx]:
        async with self._locks[role]:
            if role not in self._connections:
                raise StorageError("The database is closed.")
            connection = self._connections[role]
            tx = Tx(connection)
            try:
                if begin:
                    await tx.run(begin)
                yield tx
                if begin:
                    await tx.run("COMMIT")
            except BaseException as error:
                await connection.rollback()
                if any(name in getattr(error, "sqlite_errorname", "") for name in _TROUBLE):
                    for listener in self.on_trouble:
                        listener()
                    raise StorageError(f"{self.path}: {error}") from error
                raise
