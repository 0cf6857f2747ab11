"""The open database and its transactions."""

import asyncio
import math
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Literal, get_args

import aiosqlite

from storage import copies, meta, private, schema
from storage.errors import StorageError
from storage.transaction import Tx

BUSY_SECONDS = 2.0
# Faults of the machine, as opposed to mistakes in our SQL.
_TROUBLE = ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN", "CORRUPT")

sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")

_Role = Literal["write", "read", "long read"]


class Database:
    """One connection writes and others read, so a reader never sees half of a write."""

    def __init__(self, path: Path, now: Callable[[], int] = lambda: int(time.time())) -> None:
        self.path, self.now = path, now
        self.on_commit: list[Callable[[Tx], None]] = []
        self.on_trouble: list[Callable[[], None]] = []
        self._connections: dict[_Role, aiosqlite.Connection] = {}
        # Coroutines that share a connection would share its transaction, so they take turns.
        self._locks = {role: asyncio.Lock() for role in get_args(_Role)}
        # At first, the file beside the database may hold any time.
        self._written_at = math.inf

    async def open(self) -> None:
        await asyncio.to_thread(schema.migrate, self.path)
        try:
            for role in get_args(_Role):
                await self._connect(role)
            async with self._transaction("write", begin="BEGIN IMMEDIATE") as tx:
                if sys.platform == "win32":
                    # Elsewhere, SQLite's log takes after the database.
                    private.restrict(Path(f"{self.path.resolve()}-wal"))
                await copies.notice(tx, self.path)
                await tx.commit()
        except BaseException:
            # An open connection's thread would keep the process alive.
            await self.close()
            raise

    async def close(self) -> None:
        """Close each connection once its transaction has ended."""
        for role, lock in self._locks.items():
            async with lock:
                if connection := self._connections.pop(role, None):
                    await connection.close()

    async def forget_old_pages(self) -> None:
        """Empty the write-ahead log, which may still hold copies of erased rows."""
        # A long read would keep the checkpoint waiting, and with it every writer.
        async with self._locks["long read"], self._transaction("write", begin=None) as tx:
            await tx.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    def read(self) -> AbstractAsyncContextManager[Tx]:
        """Read from one consistent snapshot."""
        return self._transaction("read", begin="BEGIN")

    def read_once(self) -> AbstractAsyncContextManager[Tx]:
        """Read with a single query, which is a snapshot by itself and so saves two statements."""
        return self._transaction("read", begin=None)

    def read_long(self) -> AbstractAsyncContextManager[Tx]:
        """Read on a connection of its own, so that a long query holds up no move."""
        return self._transaction("long read", begin="BEGIN")

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Tx]:
        """All of it is on disk when the block ends, or none of it is."""
        async with self._transaction("write", begin="BEGIN IMMEDIATE") as tx:
            yield tx
            if tx.now < self._written_at:
                await asyncio.to_thread(copies.forget_writes, self.path)
            if is_new_time := tx.now != self._written_at:
                meta.put(tx, copies.WRITTEN_AT, tx.now)
            await tx.commit()
        if is_new_time:
            self._written_at = tx.now
            copies.note_write(self.path, tx.now)
        for listener in self.on_commit:
            listener(tx)

    async def _connect(self, role: _Role) -> None:
        connection = self._connections[role] = await aiosqlite.connect(
            self.path,
            timeout=BUSY_SECONDS,
            detect_types=sqlite3.PARSE_DECLTYPES,
            isolation_level=None,
        )
        connection.row_factory = sqlite3.Row
        await connection.executescript(
            # On macOS a plain fsync stops at the drive's cache.
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            f"PRAGMA query_only = {role != 'write'};"
        )

    @asynccontextmanager
    async def _transaction(self, role: _Role, *, begin: str | None) -> AsyncIterator[Tx]:
        now = self.now()
        async with self._locks[role]:
            if role not in self._connections:
                raise StorageError("The database is closed.")
            connection = self._connections[role]
            tx = Tx(connection, now)
            if begin:
                tx.execute(begin)
            try:
                yield tx
            except sqlite3.Error as error:
                if not any(name in getattr(error, "sqlite_errorname", "") for name in _TROUBLE):
                    raise
                for listener in self.on_trouble:
                    listener()
                raise StorageError(f"{self.path}: {error}") from error
            finally:
                # It is queued before this waits, so even a second cancellation cannot stop it.
                if begin and not tx.is_committed:
                    await connection.rollback()
