from datetime import UTC, datetime
from zoneinfo import available_timezones

from storage import days
from storage.servers import Server
from storage.times import DAY, HOUR

CALIFORNIA = Server(1, timezone="America/Los_Angeles")


def day_of(*date):
    return int(datetime(*date, tzinfo=UTC).timestamp()) // DAY


def test_a_day_follows_the_clocks_through_daylight_saving():
    short = day_of(2026, 3, 8)
    begins = days.begins_at(CALIFORNIA, short)
    assert begins == short * DAY + 8 * HOUR
    assert days.begins_at(CALIFORNIA, short, 8) - begins == 7 * HOUR
    assert days.today(CALIFORNIA, begins + 23 * HOUR - 1) == short
    assert list(days.open_in(CALIFORNIA, begins + 23 * HOUR)) == [short, short + 1]
    assert list(days.open_in(CALIFORNIA, days.closes_at(CALIFORNIA, short))) == [short + 1]


def test_a_date_is_open_somewhere_from_the_first_zone_until_the_last():
    day = day_of(2026, 7, 1)
    servers = [Server(1, timezone=name) for name in available_timezones()]
    first = min(days.begins_at(each, day) for each in servers)
    last = max(days.closes_at(each, day) for each in servers)
    assert last == days.closes_everywhere_at(day)
    moments = (first - 1, first, last - 1, last)
    assert [day in days.open_anywhere(at) for at in moments] == [False, True, True, False]


def test_a_week_begins_on_monday():
    monday = day_of(2026, 1, 5)
    assert [days.monday_of(monday + n) - monday for n in (-1, 0, 6, 7)] == [-7, 0, 0, 7]
