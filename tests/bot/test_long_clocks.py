"""Clocks of 15 minutes and more for the whole game."""

import pytest

from bot.games.rules.variants import TimeControl
from storage.times import MINUTE
from tests.screen import text

CLASSICAL = TimeControl(45 * MINUTE, 30).option


@pytest.mark.parametrize(("minutes", "increment"), [(15, 10), (25, 10), (45, 30)])
async def test_a_long_clock_can_be_chosen_wherever_a_clock_is(club, minutes, increment):
    clock = TimeControl(minutes * MINUTE, increment).option
    said = f"{minutes} minutes each, plus {increment} s a move"
    assert said in text(await club.ask(club.carol, "challenge", clock=clock))
    assert said in text(await club.ask(club.manager, "server", clock=clock))
    await club.slash(club.carol, "tournament", name="Cup", clock=clock)
    assert club.sql("SELECT clock, increment FROM tournaments") == [(minutes * MINUTE, increment)]
    table = await club.start()
    await table.press("A")
    assert f"`{minutes}:{increment}`" in text(table.board)


async def test_someone_who_has_left_a_long_game_is_warned_before_they_lose(club):
    table = await club.start(clock=CLASSICAL)
    await table.play("Aa")
    await club.env.advance_time(3 * MINUTE)
    assert "your move" in text(club.pings(club.alice)[-1])
    await club.env.advance_time(28 * MINUTE)
    assert "short of time" in text(club.pings(club.alice)[-1])
    await club.env.advance_time(15 * MINUTE)
    assert "**alice** ran out of time" in text(table.board)


async def test_a_short_outage_is_shown_on_a_long_clock(club):
    table = await club.start(clock=CLASSICAL)
    await table.play("Aa")
    await club.restart(down_for=40)
    assert table.deadline == table["deadline"] > club.now + 45 * MINUTE


async def test_a_think_that_outlasts_the_token_still_reaches_the_opponent(club):
    club.deny("send_messages")
    table = await club.start(clock=CLASSICAL)
    assert table["access"] == "token"
    await table.play("Aa")
    await club.env.advance_time(20 * MINUTE)
    await table.press("C")
    await club.env.advance_time(1)
    assert "your move" in text(club.pings(club.bob)[-1])
    await club.env.advance_time(31 * MINUTE)
    assert "short of time" in text(club.dms(club.bob)[-1])
