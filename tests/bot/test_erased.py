"""An erased player stays erased, whatever is restored, and gains nothing by erasing."""

import os
import shutil
from datetime import date
from pathlib import Path

import pytest

from bot.audit import audit
from bot.players.rules import privacy, record
from engine.puzzles import of_the_day
from storage import erased, maintenance
from storage.errors import StorageError
from storage.times import DAY, HOUR, MINUTE
from tests.bot.test_duel import enter
from tests.bot.test_privacy import lively, traces
from tests.bot.test_restored import back_up, by_hand, by_the_command, go_back, on_a_new_disk
from tests.screen import answer, custom_id, labels, pinged, press_pit, private, text

V3 = Path(__file__).parents[1] / "data" / "v3" / "mancala.db"


async def erase(club, player):
    notice = (await club.slash(player, "privacy")).response
    for _ in range(2):
        await player.click(notice, label="Erase me")
    assert "have been erased" in text(notice)


def without_the_backup_folder(backup, database):
    shutil.rmtree(database.with_name("backups"))
    by_hand(backup, database)


@pytest.mark.parametrize("how", [by_the_command, by_hand, on_a_new_disk, without_the_backup_folder])
async def test_a_restore_brings_nobody_back(club, how):
    player, running = await lively(club)
    backup = back_up(club)
    await erase(club, player)
    await go_back(club, backup, how, down_for=5)

    assert traces(club, player.id) == []
    assert b"Zebediah" not in club.settings.database.read_bytes()
    assert "Zebediah" not in text(await club.ask(club.alice, "leaderboard"))
    assert running["result"] == "north"
    files = list(club.settings.database.parent.rglob("*.erased"))
    assert len(files) == 2
    for file in files:
        assert list(erased.read(file)) == [erased.digest(player.id)]
        assert str(player.id) not in file.read_text()
    async with club.env.bot.ctx.db.write() as tx:
        assert (await audit(tx)).problems == []


async def test_a_backup_of_the_third_release_brings_nobody_back(club):
    assert b"alice" in V3.read_bytes()
    await erase(club, club.alice)
    await go_back(club, V3, by_hand, down_for=5)
    assert club.sql("SELECT 1 FROM games WHERE south_id < 0")
    assert traces(club, club.alice.id) == [] and traces(club, club.bob.id)


async def test_whoever_came_back_is_erased_again_only_if_they_asked_again(club):
    await erase(club, club.bob)
    await club.slash(club.bob, "settings", boards="text")
    backup = back_up(club)
    await go_back(club, backup, down_for=0)
    assert traces(club, club.bob.id)
    await erase(club, club.bob)
    await go_back(club, backup, down_for=0)
    assert traces(club, club.bob.id) == []


async def test_a_backup_folder_that_cannot_be_written_gets_the_record_later(club):
    folder = club.settings.backups.folder
    await club.env.advance_time(6 * MINUTE)
    shutil.rmtree(folder)
    folder.touch()
    await erase(club, club.bob)
    folder.unlink()
    await club.env.advance_time(record.RETRY_AFTER)
    assert erased.digest(club.bob.id) in erased.read(folder / "mancala.db.erased")


async def test_an_erasure_that_no_file_takes_is_not_called_done(club):
    club.settings.backups.folder.touch()
    erased.file_of(club.settings.database).mkdir()
    with pytest.raises(StorageError, match="recorded"):
        await privacy.erase(club.env.bot.ctx, club.bob.id)


async def test_a_restored_database_does_not_go_on_without_its_record(club):
    erased.file_of(club.settings.database).mkdir()
    assert await record.load(club.env.bot.ctx) == {}
    club.sql("INSERT INTO meta VALUES ('restored', 1)")
    with pytest.raises(StorageError, match="erased cannot be read"):
        await record.load(club.env.bot.ctx)


def test_a_line_that_a_crash_cut_short_spoils_no_other(tmp_path):
    file, one, other = tmp_path / "x.erased", erased.digest(1), erased.digest(2)
    erased.add(file, {one: 100, other: 200})
    file.write_bytes(file.read_bytes()[:-3])
    assert erased.read(file) == {one: 100}
    erased.add(file, {one: 300, other: 200})
    assert erased.read(file) == {one: 300, other: 200}


async def days_later(club, days):
    await club.restart(down_for=days * DAY)
    await club.env.advance_time(6 * MINUTE)


@pytest.mark.parametrize("backup_days", [7, 0])
async def test_unasked_copies_expire_and_the_hosts_own_stay(club, backup_days):
    daily = club.settings.backups.make(date(2020, 1, 1))
    club.settings = club.settings.model_copy(update={"backup_days": backup_days})
    unasked = ["schema-3.bak", "replaced-2020-01-01-1", "replaced-2020-01-01-1-wal"]
    unasked = [Path(f"mancala.db.{name}") for name in unasked]
    hosts = [Path(name) for name in ("mine.db", "mancala.db.bak", "mancala.db.schema-3.bak.keep")]
    for path in unasked + hosts:
        path.touch()
        os.utime(path, (0, 0))
    await days_later(club, 0)
    await days_later(club, 29)
    assert all(path.exists() for path in (daily, *unasked))
    await days_later(club, 1)
    assert [path for path in (daily, *unasked, *hosts) if path.exists()] == hosts


async def test_no_copy_expires_while_there_is_no_sound_new_one(club):
    club.expected_errors.append("no backup was made")
    copy = club.settings.database.with_name("mancala.db.schema-3.bak")
    maintenance.backup(club.settings.database, copy)
    await days_later(club, 0)
    await club.restart(down_for=31 * DAY)
    today = club.settings.backups.make(club.env.now().date())
    today.write_bytes(today.read_bytes()[:5000])
    await club.env.advance_time(6 * MINUTE)
    assert copy.exists()
    today.unlink()
    await club.env.advance_time(HOUR)
    assert not copy.exists()


async def test_erasing_gives_no_second_duel(club, quick_coaching):
    await enter(club, club.bob)
    await erase(club, club.bob)
    assert "You had today's duel" in text(await enter(club, club.bob))
    await days_later(club, 2)
    assert club.sql("SELECT * FROM used") == []
    assert any(" · " in label for label in labels(await enter(club, club.bob)))


async def test_erasing_wipes_no_misses_at_the_days_puzzle(club):
    puzzle = of_the_day(club.now // DAY)
    wrong = next(p for p in puzzle.game_at(0).legal_moves() if p != puzzle.questions[0].best)
    for _ in range(2):
        await press_pit(club.bob, await club.ask(club.bob, "puzzle"), wrong.upper())
        misses = club.sql("SELECT misses FROM puzzle_results")
        await erase(club, club.bob)
    assert misses == [(2,)]


async def test_erasing_ends_no_wait_after_a_decline_or_a_ping(club):
    await club.alice.click(
        await club.ask(club.bob, "challenge", opponent=club.alice), label="Decline"
    )
    assert pinged(await club.ask(club.bob, "challenge", opponent=club.carol))
    await erase(club, club.bob)
    assert traces(club, club.bob.id) == []
    assert "declined" in private(await club.slash(club.bob, "challenge", opponent=club.alice))
    assert not pinged(await club.ask(club.bob, "challenge", opponent=club.carol))
    await club.start(club.alice, club.bob)
    assert not (await club.ask(club.bob, "challenge", opponent=club.alice)).ephemeral


@pytest.mark.parametrize("before", ["entered", "removed", "paired"])
async def test_erasing_is_no_way_back_into_a_tournament(club, before):
    cup = await club.ask(club.alice, "tournament", name="Cup", rounds=3)
    for each in (club.alice, club.bob, club.carol, club.join("dan")):
        await each.click(cup, label="Join")
    join = custom_id(cup, "Join")
    if before == "removed":
        await club.press_stale(club.alice, cup, f"remove:1:{club.bob.id}:0:1")
    if before == "paired":
        await club.alice.click(cup, label="Start now")
    await erase(club, club.bob)
    await club.restart()
    said = await club.press_stale(club.bob, club.messages()[-1], join)
    is_in = bool(club.sql("SELECT 1 FROM entrants WHERE user_id = ?", club.bob.id))
    assert is_in == (before == "entered")
    assert is_in or "before you erased" in text(answer(said))


async def test_erasing_makes_no_room_to_run_more_tournaments(club):
    for name in ("One", "Two", "Three"):
        await club.slash(club.bob, "tournament", name=name)
    await erase(club, club.bob)
    assert "the limit" in private(await club.slash(club.bob, "tournament", name="Four"))
