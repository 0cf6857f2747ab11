import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage import games, meta, schema
from storage.database import Database
from storage.errors import StorageError
from storage.games import StoredGame
from storage.lock import sole_owner

ROW = StoredGame(
    guild_id=1,
    rules="kalah",
    south_id=1,
    north_id=2,
    mover_id=1,
    rated=True,
    clock=60,
    started_at=0,
)


@pytest.fixture
async def db(tmp_path):
    database = Database(tmp_path / "new folder" / "test.db")
    await database.open()
    yield database
    await database.close()


async def test_writes_are_durable(db):
    async with db.write() as tx:
        assert await tx.value("PRAGMA journal_mode") == "wal"
        assert await tx.value("PRAGMA synchronous") == 2
        stored = await games.add(tx, ROW)
    async with db.read() as tx:
        assert await games.get(tx, stored.id) == stored


async def test_a_failed_write_leaves_nothing_and_is_never_seen(db):
    with pytest.raises(ZeroDivisionError):
        async with db.write() as tx:
            meta.put(tx, "half", 1)
            async with db.read() as reader:
                assert await meta.get(reader, "half") is None
            raise ZeroDivisionError
    async with db.write() as tx:
        assert await meta.get(tx, "half") is None


async def test_writers_take_turns(db):
    async def count():
        async with db.write() as tx:
            meta.put(tx, "n", (await meta.get(tx, "n") or 0) + 1)

    await asyncio.gather(*(count() for _ in range(20)))
    async with db.read() as tx:
        assert await meta.get(tx, "n") == 20


@pytest.mark.parametrize(
    "change", ["north_id = 1", "mover_id = 3", "result = 'south'", "moves = 'A'", "offer = 'draw'"]
)
async def test_the_schema_refuses_an_impossible_game(db, change):
    with pytest.raises(sqlite3.IntegrityError):
        async with db.write() as tx:
            await games.add(tx, ROW)
            await tx.fetch(f"UPDATE games SET {change}")


@pytest.mark.parametrize(
    ("script", "says"),
    [
        (f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 999", "newer"),
        ("PRAGMA user_version = 999", "newer"),
        ("PRAGMA user_version = 0", "another program"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(tmp_path, script, says):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"CREATE TABLE notes (text); {script}")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=says):
        schema.migrate(path)
    assert path.read_bytes() == before


def test_a_failed_migration_leaves_the_version_before(tmp_path, monkeypatch):
    path, known = tmp_path / "test.db", schema.migrations()
    schema.migrate(path)
    monkeypatch.setattr(schema, "migrations", lambda: [*known, "CREATE TABLE half (x); NONSENSE"])
    with pytest.raises(StorageError):
        schema.migrate(path)
    with closing(sqlite3.connect(path)) as connection:
        assert schema.version_of(connection, path) == len(known)
        assert not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'half'").fetchall()


def test_a_second_owner_is_refused_until_the_first_has_gone(tmp_path):
    path = tmp_path / "test.db"
    with sole_owner(path), pytest.raises(StorageError, match="Another copy"), sole_owner(path):
        pass
    with sole_owner(path):
        pass
