"""The bot keeps Discord's time. simcord sends no dates, so these tests pass them on."""

import time
from datetime import timedelta
from unittest import mock

import discord
import pytest

from bot.schedule.truetime import TrueTime
from storage.times import DAY, HOUR, MINUTE
from tests.screen import text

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


@pytest.mark.parametrize("told_by", ["a command", "the bot's own check"])
async def test_a_sleep_that_stopped_the_monotonic_clock_is_given_back_once(club, told_by):
    await answer_with_the_date(club)
    table = await club.start(clock=DAY)
    await table.play("Aa")
    await club.env.advance_time(10 * HOUR)

    async def answers_with_the_date(_shard):
        true_time = club.env.bot.true_time
        true_time.answered(club.now, true_time.now())
        return True

    stood_still = mock.Mock(monotonic=lambda: time.monotonic() - 2 * DAY)
    with mock.patch("bot.schedule.truetime.time", stood_still):
        club.env.backend.advance_clock(2 * DAY)
        if told_by == "a command":
            await club.slash(club.carol, "help")
        else:
            club.env.bot.answers = answers_with_the_date
        await club.env.advance_time(HOUR)
        assert table["result"] is None
        assert 12 * HOUR < table["deadline"] - club.now <= 15 * HOUR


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


@pytest.mark.parametrize(("ahead", "ends_in"), [(365 * DAY, DAY), (-9 * HOUR, -HOUR)])
async def test_a_members_time_out_ends_by_discords_clock(club, ahead, ends_in):
    await answer_with_the_date(club)
    table = await club.start()
    until = (club.env.now() + timedelta(seconds=ends_in)).isoformat()
    club.env.backend.edit_member(club.guild.id, club.bob.id, {"timed_out_until": until})
    with host_clock_ahead(ahead):
        await table.press("A")
        await club.env.advance_time(3 * MINUTE)
    assert bool(club.dms(club.bob)) == (ends_in > 0)
