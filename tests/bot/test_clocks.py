"""Deadlines, downtime and alerts."""

import sqlite3
from contextlib import closing

import pytest
from discord.utils import snowflake_time

from bot.games.rules.alerts import STAYS_FOR
from bot.games.rules.variants import TimeControl
from storage.times import DAY, HOUR
from tests.screen import labels, text


async def test_the_board_shows_the_deadline_and_time_running_out_loses(club):
    table = await club.start(clock=300)
    await table.play("Aa")
    assert f"<t:{club.now + 300}:R>" in text(table.board)
    await club.env.advance_time(299)
    assert table["result"] is None
    await club.env.advance_time(1)
    assert "🏆 **bob** wins. **alice** ran out of time." in text(table.board)
    assert "4 more rated games" in text(table.board) and "Rematch" in labels(table.board)
    (told,) = club.pings(club.alice)
    assert "ran out of time" in text(told), "the alert has given way to the result"


async def test_a_game_in_which_someone_never_moved_is_aborted(club):
    untouched, half = await club.start(), await club.start()
    await half.press("A")
    await club.env.advance_time(DAY)
    assert "Aborted" in text(untouched.board) and "Aborted" in text(half.board)
    assert club.sql("SELECT count(*) FROM ratings") == [(0,)]


async def test_time_that_the_bot_was_down_is_not_charged(club):
    table = await club.start(clock=HOUR)
    await table.play("Aa")
    deadline = table["deadline"]
    await club.env.advance_time(1000)
    await club.restart(down_for=DAY)
    assert table["result"] is None and table["deadline"] == deadline + DAY
    assert f"<t:{deadline + DAY}:R>" in text(table.board)


async def test_boards_whose_deadline_moved_are_refreshed_gradually(club):
    tables = [await club.start() for _ in range(4)]
    await club.env.advance_time(STAYS_FOR)
    await club.restart(down_for=2 * HOUR)

    def refreshed():
        return sum(f"<t:{table['deadline']}:R>" in text(table.board) for table in tables)

    assert 0 < refreshed() < 4
    await club.env.advance_time(2)
    assert refreshed() == 4


@pytest.mark.parametrize("what", ["api", "gateway"])
async def test_clocks_stop_while_discord_is_out_of_reach(club, what):
    table = await club.start(clock=60)
    await table.play("Aa")
    await club.env.advance_time(45)
    with club.outage(what):
        await club.env.advance_time(300)
    while table.deadline < club.now:
        await club.env.advance_time(1)
    assert f"<t:{club.now + 60}:R>" in text(table.board)
    (alert,) = club.pings(club.alice)
    assert snowflake_time(alert.id).timestamp() == pytest.approx(club.now, abs=1), "called again"
    await club.env.advance_time(59)
    assert table["result"] is None
    await club.env.advance_time(1)
    assert table["reason"] == "timeout"


async def test_a_routine_reconnection_calls_nobody_again(club):
    table = await club.start(clock=HOUR)
    await table.play("Aa")
    await club.env.advance_time(HOUR - 600)
    (alert,), deadline = club.pings(club.alice), table["deadline"]
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.advance_time(10)
    assert [each.id for each in club.pings(club.alice)] == [alert.id]
    assert deadline < table["deadline"] <= deadline + 130


async def test_a_short_outage_gives_back_only_what_it_took(club):
    table = await club.start(clock=300)
    await table.play("Aa")
    await club.env.advance_time(275)
    with club.outage("gateway"):
        await club.env.advance_time(40)
    await club.env.advance_time(20)
    assert table["result"] is None
    await club.env.advance_time(40)
    assert table["reason"] == "timeout"


async def test_one_games_failure_does_not_stop_the_others(club):
    broken, unreadable, fine = [await club.start(clock=60) for _ in range(3)]
    club.sql(
        f"CREATE TRIGGER bad BEFORE UPDATE ON games WHEN old.id = {broken.id} "
        "BEGIN SELECT raise(ABORT, 'broken'); END"
    )
    club.sql("UPDATE games SET rules = 'chess' WHERE id = ?", unreadable.id)
    await club.env.advance_time(75)
    assert "Aborted" in text(fine.board) and broken["result"] is None
    club.sql("DROP TRIGGER bad")
    await club.env.advance_time(25)
    assert "Aborted" in text(broken.board)
    club.expected_errors += ["IntegrityError", "RulesError"]


async def test_a_player_at_the_board_is_not_alerted_until_they_drift_off(club):
    table = await club.start()
    await table.play("AaD")
    assert not club.pings(club.bob)
    await club.env.advance_time(119)
    assert not club.pings(club.bob)
    await club.env.advance_time(1)
    (alert,) = club.pings(club.bob)
    assert alert.id == table.board.id


async def test_alerts_never_pile_up_and_a_long_clock_warns_once(club):
    table = await club.start()
    await club.env.advance_time(HOUR)
    await table.press("A")
    await club.env.advance_time(STAYS_FOR)
    (alert,) = club.pings(club.bob)
    assert "your move" in text(alert) and not club.pings(club.alice)

    await club.env.advance_time(22 * HOUR)
    (warning,) = club.pings(club.bob)
    assert "short of time" in text(warning)
    await club.env.advance_time(HOUR)
    assert [message.id for message in club.pings(club.bob)] == [warning.id]

    await table.press("a")
    await club.env.advance_time(STAYS_FOR)
    assert not club.pings(club.bob) and len(club.pings(club.alice)) == 1


async def test_a_short_clock_alerts_sooner(club):
    await (await club.start(clock=60)).press("A")
    await club.env.advance_time(20)
    assert len(club.pings(club.bob)) == 1


async def test_settings_turn_alerts_off(club):
    await club.slash(club.bob, "settings", alerts=False)
    await (await club.start()).press("A")
    await club.env.advance_time(23 * HOUR)
    assert not club.pings(club.bob)


async def test_a_host_that_slept_charges_nobody(club):
    table = await club.start(clock=HOUR)
    await table.play("Aa")
    club.env.backend.advance_clock(8 * HOUR)
    await club.env.advance_time(20 * 60)
    assert table["result"] is None and table["deadline"] > club.now + HOUR // 2
    assert f"<t:{table['deadline']}:R>" in text(table.board)


async def test_a_clock_for_the_whole_game_is_spent_and_topped_up(club):
    table = await club.start(clock=TimeControl(180, 2).option)
    await club.env.advance_time(30)
    await table.press("C")
    assert table.deadline == club.now + 152 and "🔶\u00a0`3:00`" in text(table.board)
    await table.press("A")
    await club.env.advance_time(100)
    with club.outage("api"):
        await table.press("a")
        await club.env.advance_time(30)
    while not table["deadline"]:
        await club.env.advance_time(1)
    assert "🔶\u00a0`1:22`" in text(table.board)
    assert table.deadline == club.now + 154, "the wait for a board is free"
    await club.env.advance_time(153)
    assert table["result"] is None
    await club.env.advance_time(1)
    assert "**alice** ran out of time" in text(table.board)
    await club.alice.click(table.board, label="Rematch")
    assert "3 minutes each, plus 2 s a move" in text(club.messages()[-1])


async def test_a_clock_waits_for_a_board_that_an_outage_held_back(club):
    table = await club.start(clock=60)
    await table.play("Aa")
    for path in ("/interactions/*", "/webhooks/*", "/channels/*"):
        club.env.inject_error("*", path, status=503, times=None)
    await table.press("D")
    await club.env.advance_time(600)
    club.env.backend.faults.clear()
    while not table["deadline"]:
        await club.env.advance_time(1)
    assert "it is your move" in text(table.board) and len(club.pings(club.bob)) == 1
    assert table["deadline"] == club.now + 60


async def test_time_while_the_database_was_locked_is_given_back(club):
    table = await club.start(clock=60)
    await table.play("Aa")
    async with club.env.bot.ctx.db.write() as tx:
        await tx.fetch("PRAGMA busy_timeout = 1")
    await club.env.advance_time(55)
    with closing(sqlite3.connect(club.settings.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        await club.env.advance_time(100)
    await club.env.advance_time(15)
    assert table["result"] is None and table["deadline"] > club.now
    club.expected_errors += ["database is locked"]


async def test_an_alert_outlives_an_outage(club):
    table = await club.start()
    await table.press("A")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.env.advance_time(180)
    assert [each.id for each in club.pings(club.bob)] == [table.board.id]


async def test_an_alert_by_dm_follows_the_board(club):
    await club.slash(club.bob, "settings", dm=True)
    table = await club.start()
    await table.press("A")
    await club.env.advance_time(180)
    before = table.board.id
    await club.slash(club.alice, "board")
    (alert,) = club.dms(club.bob)
    assert table.board.id != before and f"/{table.board.id})" in text(alert)


async def test_a_game_against_the_computer_that_is_abandoned_is_set_aside(club):
    table = await club.play()
    await club.env.advance_time(30 * DAY)
    await table.press("A")
    await club.env.advance_time(59 * DAY)
    assert table.pits()
    await club.env.advance_time(DAY)
    assert "Set aside" in text(table.board)
