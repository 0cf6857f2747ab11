"""`mancala restore`, and the files that a restore by hand leaves behind."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings
from storage import erased, restore, schema
from storage.lock import sole_owner
from tests.systems import is_private, not_on_windows

ROOT = Path(__file__).parents[2]
DATABASE, BACKUP = Path("mancala.db"), Path("old.bak")
# A bot that is killed leaves its last moves in the log.
CRASH = """
import os, sqlite3
db = sqlite3.connect("mancala.db", isolation_level=None)
db.execute("PRAGMA journal_mode = WAL")
db.execute("UPDATE games SET moves = moves || 'a' WHERE id = 2")
db.execute("CREATE TEMP TABLE new AS SELECT * FROM games WHERE id = 2")
db.executescript("UPDATE new SET id = 99; INSERT INTO games SELECT * FROM new")
os._exit(0)
"""


def mancala(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


def games(path=DATABASE):
    return restore.contents(path).games


@pytest.fixture(autouse=True)
def _a_backup_and_a_crashed_bot(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", ".".join(["a" * 26, "b" * 6, "c" * 38]))
    monkeypatch.setattr("bot.logs.configure", lambda *_: None)
    monkeypatch.setattr("bot.app.MancalaBot.login", lambda *_: pytest.fail("it tried to connect"))
    for path in (DATABASE, BACKUP):
        shutil.copy(ROOT / "tests/data/v2/mancala.db", path)
    subprocess.run([sys.executable, "-c", CRASH], check=True)


def test_it_says_what_is_lost_asks_and_keeps_what_it_replaces():
    declined = mancala("restore", BACKUP, typed="\n")
    assert declined.exit_code == 1 and 99 in games()
    assert "6 games" in declined.output and "as of 2026-01-01" in declined.output
    assert "will be lost: 1. Games that will lose moves: 1." in declined.output

    assert mancala("restore", BACKUP, typed="y\n").exit_code == 0
    assert games() == games(BACKUP) and is_private(DATABASE)
    (kept,) = Path().glob("*.replaced-*")
    assert is_private(kept)
    assert mancala("restore", kept, "--yes").exit_code == 0
    assert 99 in games() and len(list(Path().glob("*.replaced-*"))) == 2
    assert not list(Path().glob(".*"))


def test_the_record_of_erasures_comes_along_to_a_new_machine(monkeypatch):
    backup, record = Settings().backups.make(date(2026, 1, 1)), {erased.digest(1): 5}
    erased.add(Path("backups/mancala.db.erased"), record)
    erased.add(Path("backups/other.db.erased"), {erased.digest(2): 5})
    monkeypatch.setenv("MANCALA_DATABASE", "new/disk.db")
    assert mancala("restore", backup, "--yes").exit_code == 0
    assert erased.read(Path("new/disk.db.erased")) == record


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_each_releases_backup_restores_onto_a_new_disk(release, monkeypatch):
    monkeypatch.setenv("MANCALA_DATABASE", "new/disk.db")
    shutil.copy(ROOT / f"tests/data/{release}/mancala.db", BACKUP)
    assert "does not exist" in mancala("restore", BACKUP, "--yes").output
    assert "6 games replayed" in mancala("doctor").output
    # So that it also serves for going back to that release.
    with closing(sqlite3.connect("new/disk.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (int(release[1]),)


def test_it_refuses_while_the_bot_runs():
    with sole_owner(DATABASE):
        assert "Stop it first" in mancala("restore", BACKUP, "--yes").output
    assert 99 in games()


def changed(sql):
    def change():
        with closing(sqlite3.connect(BACKUP)) as db:
            db.executescript(sql)

    return change


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (BACKUP.unlink, "no file"),
        (lambda: BACKUP.write_bytes(b""), "empty"),
        (lambda: BACKUP.write_bytes(BACKUP.read_bytes()[:9000]), "malformed"),
        (lambda: BACKUP.write_text("a letter" * 100), "not a database"),
        (lambda: (BACKUP.unlink(), BACKUP.hardlink_to(DATABASE)), "the database itself"),
        (lambda: (BACKUP.unlink(), changed("VACUUM")()), "no such table"),
        (changed("PRAGMA user_version = 99"), "newer version"),
        (changed("PRAGMA application_id = 1"), "another program"),
    ],
)
def test_a_file_that_is_no_sound_backup_changes_nothing(harm, cause):
    harm()
    result = mancala("restore", BACKUP, "--yes")
    assert result.exit_code == 1 and cause in result.output
    assert 99 in games() and not list(Path().glob("*.re*"))


def test_a_game_that_does_not_replay_is_named_first():
    changed("UPDATE games SET moves = 'AAAA' WHERE id = 2")()
    assert "Problem in it: game 2" in mancala("restore", BACKUP, typed="n\n").output


def test_a_damaged_database_is_kept_byte_for_byte():
    Path("mancala.db-wal").unlink()
    DATABASE.write_bytes(b"junk" * 999)
    assert "cannot be read" in mancala("restore", BACKUP, "--yes").output
    (kept,) = Path().glob("*.replaced-*")
    assert kept.read_bytes() == b"junk" * 999 and games() == games(BACKUP)


def test_a_log_left_beside_a_backup_is_never_laid_over_it():
    shutil.copy(BACKUP, DATABASE)
    for command in (["run"], ["doctor"], ["status"], ["backup", "copy.db"]):
        result = mancala(*command)
        assert result.exit_code == 1 and "mancala.db-wal is left from" in result.output
    assert mancala("restore", BACKUP, "--yes").exit_code == 0
    assert games() == games(BACKUP) and list(Path().glob("*.replaced-*-wal"))


# Each step runs in a fork, which dies just before its Nth change to the folder.
KILLED = """
import itertools, os, pathlib, shutil, sys
from storage import restore

def die_at(left):
    def hook(event, _arguments):
        if event in ("os.rename", "os.remove", "open") and next(left) == 0:
            os._exit(9)
    sys.addaudithook(hook)

def run():
    database = pathlib.Path("mancala.db").resolve()
    with restore.staged(pathlib.Path("old.bak"), database) as draft:
        restore.put_in_place(draft, database)

for step in itertools.count():
    shutil.copytree(".", f"../killed/{step}")
    if not os.fork():
        os.chdir(f"../killed/{step}")
        die_at(itertools.count(step, -1))
        run()
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@not_on_windows("fork")
def test_killed_at_any_step_it_leaves_one_database_whole_and_loses_neither(tmp_path):
    scene = tmp_path / "scene"
    scene.mkdir()
    for file in [*Path().glob("mancala.db*"), BACKUP]:
        shutil.copy(file, scene)
    old, new = games(), games(BACKUP)
    subprocess.run(
        [sys.executable, "-c", KILLED], cwd=scene, env={"PYTHONPATH": str(ROOT)}, check=True
    )
    outcomes = []
    for folder in (tmp_path / "killed").iterdir():
        database = folder / DATABASE
        outcomes.append(games(database))
        with restore.staged(BACKUP, database) as draft:
            restore.put_in_place(draft, database)
        assert games(database) == new and not list(folder.glob(".*"))
        assert old in [games(kept) for kept in folder.glob("*.replaced-*-?")]
    assert len(outcomes) > 10 and all(each in (old, new) for each in outcomes)
    assert old in outcomes and new in outcomes


def test_with_the_database_gone_the_bot_stops_and_points_to_the_latest_backup():
    backups = Settings().backups
    latest = [backups.make(date(2026, 1, day)) for day in (1, 2)][-1]
    DATABASE.unlink()
    result = mancala("run")
    assert result.exit_code == 1 and f'mancala restore "{latest}"' in result.output
    assert not DATABASE.exists()


def test_the_newest_backups_outlast_a_long_stop():
    backups = Settings().backups
    for day in (1, 2, 3, 20):
        backups.make(date(2026, 1, day))
    assert [day.day for day in backups.existing()] == [2, 3, 20]


@pytest.mark.parametrize("command", ["doctor", "status"])
def test_backups_that_are_stale_or_on_the_same_disk_are_named(command, monkeypatch):
    backups, today = Settings().backups, datetime.now(UTC).date()
    assert "no daily backup yet" in mancala(command).output
    backups.make(today - timedelta(5))
    said = mancala(command).output
    assert "days old" in said and "own disk" in said
    backups.make(today)
    assert "days old" not in mancala(command).output


@not_on_windows("second file system that every machine has")
@pytest.mark.parametrize("command", ["doctor", "status"])
def test_backups_on_another_disk_get_no_warning(command, monkeypatch):
    Settings().backups.make(datetime.now(UTC).date())
    # It is only looked at.
    monkeypatch.setenv("MANCALA_BACKUP_FOLDER", "/dev/backups")
    assert "own disk" not in mancala(command).output


def test_every_id_that_a_button_could_carry_is_counted_and_so_is_skipped():
    schema.migrate(Path("new.db"))
    with closing(sqlite3.connect("new.db")) as db:
        uncounted = db.execute(
            """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' AND c.name = 'id' AND t.sql NOT LIKE '%AUTOINCREMENT%'"""
        )
        assert {name for (name,) in uncounted} == {"books", "rating_changes", "stale_changes"}
