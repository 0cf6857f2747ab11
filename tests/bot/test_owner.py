"""The application's owner hears of trouble once, and alone can see the bot's status."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.host import health, troubles, watch
from storage.times import HOUR, MINUTE
from tests.owner import hand_over
from tests.screen import answer, labels, private, text

MB = 1_000_000


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(free=1000 * MB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: disk)
    return disk


@pytest.fixture
async def told(club, disk, monkeypatch):
    """Alice owns the bot. This lets time pass, and returns all that she has been sent."""
    monkeypatch.setattr(watch, "EVERY", 15 * MINUTE)
    hand_over(monkeypatch, club.alice)
    await club.restart()

    async def after(seconds=watch.EVERY):
        for _look in range(seconds // watch.EVERY):
            await club.env.advance_time(watch.EVERY)
        return [text(message) for message in club.dms(club.alice)]

    return after


async def test_a_full_disk_is_told_once_through_wavering_and_a_restart(club, told, disk):
    full = troubles.ADVICE["disk"]
    assert await told() == []
    for free in (99, 110, 99, 500, 99):
        disk.free = free * MB
        assert await told() == [full]
    await club.restart()
    assert await told() == [full]
    assert full in private(await club.alice.user.click(club.dms(club.alice)[0], label="Status"))
    disk.free = 500 * MB
    assert await told(HOUR) == [full, watch.WELL]
    await club.restart()
    assert await told() == [full, watch.WELL]


async def test_failing_backups_are_told_and_so_is_the_next_good_one(club, told):
    club.expected_errors.append("no backup was made")
    club.settings.backups.folder.write_text("A file is in the folder's way.")
    assert await told(2 * HOUR) == [troubles.ADVICE["backups"]]
    club.settings.backups.folder.unlink()
    assert (await told(HOUR + 30 * MINUTE))[1:] == [watch.WELL]


async def test_repeated_errors_are_told_while_the_database_cannot_be_written(club, told):
    club.expected_errors.append("not stored")
    writer = club.env.bot.ctx.db._connections["write"]
    await told()
    await writer.execute("PRAGMA query_only = 1")
    for _error in range(watch.ERRORS_AN_HOUR - 1):
        await club.slash(club.bob, "settings", boards="text")
    assert await told() == []
    await club.slash(club.bob, "settings", boards="text")
    assert await told() == [troubles.ADVICE["errors"]]
    await writer.execute("PRAGMA query_only = 0")
    assert (await told(2 * HOUR + 30 * MINUTE))[1:] == [watch.WELL]


async def test_a_restore_is_told_once_in_the_owners_language(club, told):
    await club.slash(club.alice, "settings", language="ja")

    def turn_the_database_back():
        with closing(sqlite3.connect(club.settings.database)) as db, db:
            db.execute("UPDATE meta SET value = value - 100 WHERE key = 'written_at'")

    await club.restart(meanwhile=turn_the_database_back)
    await club.restart()
    (said,) = await told()
    assert "バックアップから復元" in said


async def test_closed_dms_are_tried_once(club, told, disk, caplog):
    club.close_dms(club.alice)
    disk.free = 0
    await told(HOUR)
    await club.restart()
    assert await told() == []
    assert caplog.text.count("the owner was not told") == 1


async def test_a_dm_that_an_outage_stopped_is_sent_later(club, told, disk):
    path = f"/channels/{club.alice.user.dm_channel.id}/*"
    club.env.inject_error("POST", path, status=502, times=None)
    disk.free = 0
    assert await told() == []
    club.env.backend.faults.clear()
    assert await told() == [troubles.ADVICE["disk"]]


async def test_only_the_present_owner_sees_the_status(club, told, monkeypatch):
    await club.start()
    error = health.LoggedError(at=club.now, message="private words")
    health._path(club.settings.database).write_text(health.Health(errors=[error]).model_dump_json())
    assert "Status" not in labels(await club.ask(club.manager, "help"))
    door = await club.ask(club.alice, "help")
    said = private(await club.alice.click(door, label="Status"))
    assert "Games running: 1" in said and f"Last error: <t:{error.at}:R>" in said
    assert "private words" not in said and "below full strength" not in said
    monkeypatch.setattr("bot.host.memory.allowed_mb", lambda: 256)
    await club.restart()
    assert "below full strength" in private(await club.alice.click(door, label="Status"))

    hand_over(monkeypatch, club.alice, team_owner=club.bob)
    refusal = answer(await club.alice.click(door, label="Status"))
    assert text(refusal) == "Only the bot's owner can see its status."
    assert "Status" in labels(await club.ask(club.bob, "help"))
