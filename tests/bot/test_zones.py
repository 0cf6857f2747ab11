import zoneinfo

import pytest

from bot import i18n
from bot.chat import zones
from bot.context import Refusal
from tests.screen import private

# 15 July 2026, at noon in UTC.
NOW = 1_784_116_800


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Asia/Tokyo", "Asia/Tokyo"),
        (" new york ", "America/New_York"),
        ("ＵＴＣ", "UTC"),
        ("kolkata", "Asia/Kolkata"),
        ("Europe/Berlin · 16:05", "Europe/Berlin"),
        ("JST", "Asia/Tokyo"),
        ("Nigeria", "Africa/Lagos"),
        ("UK", "Europe/London"),
        ("None", None),
    ],
)
def test_a_zone_is_read_as_people_type_it(typed, name):
    assert zones.parse(typed, NOW) == name


def test_a_city_may_be_in_japanese():
    with i18n.speaking("ja"):
        assert zones.parse("東京", NOW) == zones.parse("日本", NOW) == "Asia/Tokyo"


@pytest.mark.parametrize("typed", ["EST", "Etc/GMT+9", "United States", "../etc/passwd", " "])
def test_what_is_misleading_or_ambiguous_is_refused(typed):
    with pytest.raises(Refusal):
        zones.parse(typed, NOW)


def test_a_host_needs_no_zone_database():
    zoneinfo.reset_tzpath([])
    try:
        assert zoneinfo.ZoneInfo.no_cache("Asia/Tokyo").key in zoneinfo.available_timezones()
    finally:
        zoneinfo.reset_tzpath()


async def test_a_manager_picks_a_zone_and_clears_it(club):
    offered = await club.manager.autocomplete(club.channel, "server", "timezone", "toky")
    assert [choice["value"] for choice in offered] == ["Asia/Tokyo"]
    assert "Asia/Tokyo" in private(await club.slash(club.manager, "server", timezone="Asia/Tokyo"))
    assert "nothing was" in private(await club.slash(club.manager, "server", timezone="Mars"))
    assert club.sql("SELECT timezone FROM servers") == [("Asia/Tokyo",)]
    await club.slash(club.manager, "server", timezone="none")
    assert club.sql("SELECT timezone FROM servers") == [(None,)]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("EST", "America/New_York · 08:00"),
        ("UTC+9", "Asia/Tokyo · 21:00"),
        ("gmt −4", "America/New_York · 08:00"),
        ("USA", "Pacific/Honolulu · 02:00"),
        ("Brazil", "America/Sao_Paulo · 09:00"),
    ],
)
def test_a_name_for_several_zones_is_answered_with_suggestions(typed, first):
    assert zones.options(NOW, zones.search(typed, NOW))[0].label == first
    with pytest.raises(Refusal, match=first):
        zones.parse(typed, NOW)
