"""Backups, and what the commands make of a damaged database."""

import logging
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings
from storage import maintenance
from storage.errors import StorageError
from storage.times import DAY, HOUR, MINUTE
from tests.club import open_club
from tests.systems import is_private

DATABASE = Path("mancala.db")


@pytest.fixture
def mancala(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", ".".join(["a" * 26, "b" * 6, "c" * 38]))
    monkeypatch.setattr("bot.logs.configure", lambda *_: None)
    monkeypatch.setattr("bot.app.MancalaBot.login", lambda *_: pytest.fail("it tried to connect"))
    shutil.copy(Path(__file__).parents[1] / "data/v1/mancala.db", DATABASE)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


def sql(script, path=DATABASE):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(script).fetchall()


def garble_a_name():
    sql("UPDATE members SET name = CAST(x'41ff' AS TEXT)")


def overwrite_a_page():
    ((page,),), ((size,),) = (
        sql("SELECT rootpage FROM sqlite_master WHERE name = 'games'"),
        sql("PRAGMA page_size"),
    )
    with DATABASE.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def cut_to(size):
    return lambda: DATABASE.write_bytes(DATABASE.read_bytes()[:size])


@pytest.mark.parametrize("harm", [garble_a_name, overwrite_a_page, *map(cut_to, (0, 1, 9000))])
def test_a_damaged_database_is_named_and_never_passed_off_as_a_backup(mancala, harm):
    harm()
    found, copied = mancala("doctor"), mancala("backup", "copy.db")
    assert found.exit_code == 1 and "Restore the latest backup" in found.output
    assert copied.exit_code == 1 and not list(Path().glob("*copy*"))


def test_doctor_reports_a_cell_of_the_wrong_type(mancala):
    sql("UPDATE games SET rules = x'00'")
    assert "Problem" in mancala("doctor").output


def test_an_emptied_database_is_not_started_afresh(mancala):
    DATABASE.write_bytes(b"")
    assert "lost its games" in mancala("run").output and not DATABASE.read_bytes()


def test_too_old_an_sqlite_is_refused_by_name(mancala, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 26, 0))
    for command in ("run", "doctor"):
        assert "needs 3.30 or newer" in mancala(command).output


def test_a_backup_is_private_and_touches_no_other_file(mancala):
    Path("copy.db.partial").write_text("someone's")
    assert mancala("backup", "copy.db").exit_code == 0
    assert Path("copy.db.partial").read_text() == "someone's"
    assert is_private(Path("copy.db"))


def test_rotation_takes_only_its_own_old_files_and_only_after_a_sound_backup(mancala):
    backups = Settings(backup_days=2).backups
    backups.make(date(2026, 1, 1))
    strangers = {"other.db.2020-01-01.bak", "mancala.db.bak", "mancala.db.2020-13-99.bak"}
    for name in (*strangers, ".mancala.db.2026-01-01.bak.x.partial"):
        (backups.folder / name).touch()
    kept = {backups.make(date(2026, 1, day)).name for day in (2, 3, 3)}
    garble_a_name()
    with pytest.raises(StorageError, match="damaged"):
        backups.make(date(2026, 2, 1))
    assert {path.name for path in backups.folder.iterdir()} == strangers | kept
    DATABASE.unlink()
    assert "has its backups" in mancala("doctor").output


async def test_the_bot_backs_up_each_day_and_tries_again_after_a_failure(club, caplog):
    backups = club.settings.backups
    await (await club.start(clock=3 * DAY)).play("CF")
    backups.folder.touch()
    await club.env.advance_time(6 * MINUTE)
    assert any(
        "no backup was made" in r.message for r in caplog.records if r.levelno >= logging.ERROR
    )
    caplog.clear()
    backups.folder.unlink()
    await club.env.advance_time(HOUR)
    await club.restart()
    await club.env.advance_time(DAY)
    first, second = backups.existing().values()
    assert sql("SELECT moves FROM games", first) == [("CF",)] and not maintenance.damage(second)


async def test_backups_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("MANCALA_BACKUP_DAYS", "0")
    async with open_club(DATABASE) as club:
        await club.env.advance_time(DAY)
        assert not club.settings.backups.existing()


async def test_writes_reach_the_disk_on_macos_too(club):
    async with club.env.bot.ctx.db.write() as tx:
        assert await tx.value("PRAGMA fullfsync") == 1
