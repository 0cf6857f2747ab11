import pytest

from bot.host.logins import pause

DAY = 86400


@pytest.mark.parametrize("shards", [1, 16])
def test_a_crash_loop_never_uses_up_the_days_logins_nor_waits_long(shards):
    now, remaining, longest = 0, 1000, 0
    while now + (wait := pause(1000, remaining, DAY - now, shards)) < DAY - 1:
        now, remaining, longest = now + wait + 1, remaining - shards, max(longest, wait)
    assert 100 - shards <= remaining < 200 and longest < 120 * shards


def test_ordinary_restarts_do_not_wait_and_a_spent_day_is_sat_out():
    assert pause(1000, 960, DAY, 1) == 0
    assert pause(1000, 3, 5000, 1) == 5000
