import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from storage import agenda, games, messages, meta, schema
from storage.database import Database
from storage.errors import StorageError
from storage.games import StoredGame
from storage.lock import sole_owner
from storage.messages import LiveMessage, Place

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


@pytest.mark.parametrize("cancellations", [1, 2])
async def test_a_cancelled_write_is_rolled_back_and_the_next_one_works(db, cancellations):
    is_half_done = asyncio.Event()

    async def write():
        async with db.write() as tx:
            meta.put(tx, "half", 1)
            assert await meta.get(tx, "half") == 1
            is_half_done.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await is_half_done.wait()
    for _ in range(cancellations):
        task.cancel()
        await asyncio.sleep(0)
    await asyncio.wait([task])
    async with db.write() as tx:
        assert await meta.get(tx, "half") is None


async def test_a_write_that_is_cancelled_at_any_point_is_whole_or_absent(db):
    async def write(number):
        async with db.write() as tx:
            tx.execute_many("REPLACE INTO meta VALUES (?, ?)", [("a", number), ("b", number)])
            await meta.get(tx, "a")
            meta.put(tx, "c", number)

    rng = random.Random(1)
    await write(0)
    for number in range(1, 100):
        task = asyncio.create_task(write(number))
        for _ in range(rng.randrange(6)):
            await asyncio.to_thread(int)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled() or task.result() is None
        async with db.read() as tx:
            assert len({await meta.get(tx, key) for key in "abc"}) == 1


@pytest.mark.parametrize("read", [Database.read, Database.read_long])
async def test_a_read_does_not_see_what_is_written_meanwhile(db, read):
    async with read(db) as reader:
        assert await meta.get(reader, "late") is None
        async with db.write() as tx:
            meta.put(tx, "late", 1)
        assert await meta.get(reader, "late") is None
    async with read(db) as reader:
        assert await meta.get(reader, "late") == 1


async def test_showing_an_older_version_of_a_message_leaves_the_newer_one_due(db):
    subject = agenda.Subject("game", 1)
    async with db.write() as tx:
        messages.add(tx, LiveMessage.new(subject, Place(1, 1), "en"))
        messages.show(tx, subject)
        older = await messages.of(tx, subject)
        messages.show(tx, subject)
        messages.shown(tx, older)
        assert await agenda.get(tx, messages.SHOW, subject)
        messages.shown(tx, await messages.of(tx, subject))
        assert not await agenda.get(tx, messages.SHOW, subject)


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
