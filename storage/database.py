"""The open database and its transactions."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from pathlib import Path
from typing import Literal, TypeVar, get_args

from storage import copies, meta, schema
from storage.errors import StorageError
from storage.transaction import Statement, Tx

BUSY_SECONDS = 2.0
# Faults of the machine, as opposed to mistakes in our SQL.
_TROUBLE = ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN", "CORRUPT")

sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")

_Role = Literal["write", "read", "long read"]
_T = TypeVar("_T")


class Connection:
    """One connection to SQLite, with the thread that alone uses it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")

    async def open(self, path: Path, *, writes: bool) -> None:
        def connect() -> sqlite3.Connection:
            opened = sqlite3.connect(
                path, BUSY_SECONDS, detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None
            )
            opened.row_factory = sqlite3.Row
            opened.executescript(
                # On macOS a plain fsync stops at the drive's cache.
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA query_only = {not writes};"
            )
            return opened

        self._sqlite = await self._on_thread(connect)

    async def run(self, batch: list[Statement]) -> list[sqlite3.Row]:
        """The rows of the last statement."""

        def run_all() -> list[sqlite3.Row]:
            with closing(self._sqlite.cursor()) as cursor:
                for statement in batch:
                    cursor.execute(*statement)
                return cursor.fetchall()

        return await self._on_thread(run_all)

    def roll_back(self) -> None:
        """Nobody need wait for it, since the thread does it before anything later."""
        self._thread.submit(self._sqlite.rollback)

    async def close(self) -> None:
        await self._on_thread(self._sqlite.close)
        self._thread.shutdown(wait=False)

    async def _on_thread(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)


class Database:
    """One connection writes and others read, so a reader never sees half of a write."""

    def __init__(self, path: Path, now: Callable[[], int] = lambda: int(time.time())) -> None:
        self.path, self.now = path, now
        self.on_commit: list[Callable[[Tx], None]] = []
        self.on_trouble: list[Callable[[], None]] = []
        self._connections: dict[_Role, Connection] = {}
        # Coroutines that share a connection would share its transaction, so they take turns.
        self._locks = {role: asyncio.Lock() for role in get_args(_Role)}
        # At first, the file beside the database may hold any time.
        self._written_at = math.inf

    async def open(self) -> None:
        await asyncio.to_thread(schema.migrate, self.path)
        for role in get_args(_Role):
            connection = Connection()
            await connection.open(self.path, writes=role == "write")
            self._connections[role] = connection
        async with self._transaction("write", begin="BEGIN IMMEDIATE") as tx:
            await copies.notice(tx, self.path)
            await tx.fetch("COMMIT")

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()

    async def forget_old_pages(self) -> None:
        """Empty the write-ahead log, which may still hold copies of erased rows."""
        # A long read would keep the checkpoint waiting, and with it every writer.
        async with self._locks["long read"], self._transaction("write", begin=None) as tx:
            await tx.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    def read(self) -> AbstractAsyncContextManager[Tx]:
        """One consistent snapshot."""
        return self._transaction("read", begin="BEGIN")

    def read_long(self) -> AbstractAsyncContextManager[Tx]:
        """As `read`, for what grows with a server or a player's past, and must hold up no move."""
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
            await tx.fetch("COMMIT")
        if is_new_time:
            self._written_at = tx.now
            copies.note_write(self.path, tx.now)
        for listener in self.on_commit:
            listener(tx)

    @asynccontextmanager
    async def _transaction(self, role: _Role, *, begin: str | None) -> AsyncIterator[Tx]:
        now = self.now()
        async with self._locks[role]:
            if role not in self._connections:
                raise StorageError("The database is closed.")
            connection = self._connections[role]
            tx = Tx(connection.run, now)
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
                # This ends a read, and does nothing after a commit.
                if role in self._connections:
                    connection.roll_back()
