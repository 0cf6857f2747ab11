"""The bot keeps Discord's time. simcord sends no dates, so these tests pass them on."""

import time
from datetime import timedelta
from unittest import mock

import discord
import pytest

from bot.schedule.truetime import TrueTime
from storage.times import DAY, HOUR, MINUTE
from tests.club import text

NOON = 1_800_000_000


def host_clock_ahead(seconds):
    true = discord.utils.utcnow
    return mock.patch("discord.utils.utcnow", lambda: true() + timedelta(seconds=seconds))


async def answer_with_the_date(club):
    # simcord moves the clocks only for the bot.
    with club.env._bot_scope():
        club.env.bot.true_time.answered(club.now, club.now)
    await club.env.settle()


def test_a_clock_that_runs_fast_waits_for_discords_and_never_goes_back():
    clock = TrueTime()
    with mock.patch("time.monotonic") as monotonic:
        monotonic.return_value = 0
        clock.answered(NOON, NOON + DAY)
        assert clock.now() == NOON
        monotonic.return_value = 103
        clock.answered(NOON + 100, clock.now())
        assert clock.now() == NOON + 103
        monotonic.return_value = 113
        assert clock.now() == NOON + 110
        # An answer that was long on its way says nothing against that.
        clock.answered(NOON + 101, NOON + 101)
        monotonic.return_value = 114
        assert clock.now() == NOON + 111


def test_a_clock_set_back_does_not_silence_the_gateway():
    limiter = discord.gateway.GatewayRatelimiter()
    limiter.get_delay()
    with mock.patch("time.time", return_value=time.time() - 9 * HOUR):
        assert max(limiter.get_delay() for _ in range(200)) <= MINUTE


@pytest.mark.parametrize("ahead", [365 * DAY, -365 * DAY])
async def test_a_host_clock_that_jumps_and_stays_changes_nothing(club, ahead):
    await answer_with_the_date(club)
    table = await club.start(clock=300)
    await table.press("A")
    with host_clock_ahead(ahead):
        await table.press("a")
        await club.env.advance_time(299)
        assert table["result"] is None and table["deadline"] == club.now + 1
        await club.env.advance_time(1)
    assert table["reason"] == "timeout"


async def test_a_sleep_that_stopped_the_monotonic_clock_is_given_back_once(club):
    await answer_with_the_date(club)
    table = await club.start(clock=DAY)
    await table.play("Aa")
    await club.env.advance_time(10 * HOUR)
    stood_still = mock.Mock(monotonic=lambda: time.monotonic() - 2 * DAY)
    with mock.patch("bot.schedule.truetime.time", stood_still):
        club.env.backend.advance_clock(2 * DAY)
        # Any command carries the time in its id.
        await club.slash(club.carol, "help")
        await club.env.advance_time(MINUTE)
        assert table["result"] is None
        assert 13 * HOUR < table["deadline"] - club.now <= 15 * HOUR


@pytest.mark.parametrize("ahead", [9 * HOUR, -9 * HOUR])
async def test_a_game_stored_under_a_wrong_clock_goes_on_and_ends(club, ahead):
    # With no date from Discord the bot stores the host's time, as release 3 did.
    with host_clock_ahead(ahead):
        await club.restart()
        moving = await club.start(clock=60)
        idle = await club.start(club.carol, club.manager, clock=60)
        await moving.play("Aa")
        await idle.play("Aa")
        await club.env.advance_time(50)
        await club.env.bot.uptime.stop()
    await club.restart()
    await club.env.advance_time(15)
    assert idle.deadline > club.now + 40, "nobody was looking at the board"
    await moving.press("C")
    await club.env.advance_time(30)
    assert club.pings(club.bob)
    await club.env.advance_time(30)
    assert "**bob** ran out of time" in text(moving.board) and idle["reason"] == "timeout"
