"""A tournament's `start`, as people type it."""

import re
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import i18n
from bot.context import Refusal
from bot.tournaments.commands.times import FURTHEST, parse_start
from bot.tournaments.commands.tournament import tournament

TOKYO, NEW_YORK = "Asia/Tokyo", "America/New_York"


def at(local, zone=TOKYO):
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp())


NOW = at("2026-01-01 09:00")  # A Thursday, and midnight in UTC.


def refusal(typed, now=NOW, zone=TOKYO):
    with pytest.raises(Refusal) as refused:
        parse_start(typed, now, zone)
    return str(refused.value)


@pytest.mark.parametrize("zone", [None, NEW_YORK])
@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("30", 30),
        ("in 2 hours", 120),
        ("20h", 1200),
        ("1d 1h30m", 1530),
        ("３０分後", 30),
        ("5日", 7200),
        (f"<t:{NOW + 600}:F>", 10),
        ("2026-01-01 20:00+09:00", 660),
        ("2026-01-01 20:00 UTC", 1200),
        ("friday 8pm UTC", 2640),
    ],
)
def test_some_forms_mean_the_same_in_any_zone(typed, minutes, zone):
    assert parse_start(typed, NOW, zone) == NOW + 60 * minutes


LOCAL = {
    "01 20:00": "20:00|8pm|8 P.M.|thursday 8pm|tonight at 8pm|２０：００|今夜8時|20時から|午後8時",
    "01 20:30": "8:30pm|8.30 pm|20時半|今日の20時30分|夜8時半|today, 20:30:00",
    "01 20:05": "20時5分|20時05分",
    "01 12:00": "noon|12pm|正午|午後0時|12:00",
    "02 00:00": "12am|0:00|明日0時",
    "02 08:00": "8am|08:00|朝8時|明日 午前8時",
    "02 20:00": "friday 8pm|Fri 20:00|8pm on Friday|this friday at 8pm|tomorrow 20:00|金曜 20時|"
    "金曜日の20時|金曜20時|明日の午後8時|1月2日(金) 20時|Friday, January 2nd at 8pm|2 jan 8pm",
    "03 20:00": "明後日 20時|土曜の夜20時",
    "04 20:00": "日曜 20時|日曜日20時|4日 20時|1月4日日曜 20時|the 4th at 8pm",
    "05 20:00": "2026-01-05 20:00|2026-01-05T20:00|2026/1/5 20:00|2026年1月5日 20時|月曜 20時",
    "08 08:00": "thursday 8am|thurs 08:00",
    "15 20:00": "1/15 20:00|15/1 8pm|15.1.2026 20:00|15th of January 2026 8pm",
}


@pytest.mark.parametrize(("meant", "forms"), LOCAL.items())
def test_a_time_is_read_in_the_servers_zone(meant, forms):
    for typed in forms.split("|"):
        assert parse_start(typed, NOW, TOKYO) == at(f"2026-01-{meant}"), typed
        assert "Which time zone" in refusal(typed, zone=None), typed


REFUSED = {
    "could not read all": "friday|friday 8|tomorrow|2026-01-05|2000|1.5h|20h30|next friday 8pm|"
    "来週の金曜 20時|friday 8pm EST|20:00 UTC+9|20:00+09:00|8pm or 9pm|8-9pm|8 10pm|jan 8pm|"
    "fridya 8pm|25:00|20:61|20pm|midnight|午後12時|朝20時|1/99 8pm|金曜 2時間|3日後 20時|"
    "feb 30 8pm|tomorrow friday 8pm|every friday 8pm|1d 20:00",
    "morning or evening": "8:00|friday 7:30|金曜 8時|夜1時|tonight 10:00",
    "day or its month": "1/5 20:00|5/1/2026 8pm",
    "not on that day": "friday jan 5 8pm|1月5日(金) 20時",
    "has passed": "0|31d|2025-12-31 20:00Z|today 8am|may 1 8pm|dec 31 8pm|jan 5 2027 8pm|jan 1 8am",
}


@pytest.mark.parametrize(("reason", "forms"), REFUSED.items())
def test_what_is_unclear_or_impossible_is_refused_with_its_cause(reason, forms):
    for typed in forms.split("|"):
        assert reason in refusal(typed), typed


def test_a_date_may_be_in_the_next_month_or_year():
    assert parse_start("jan 2 8pm", at("2026-12-25 12:00"), TOKYO) == at("2027-01-02 20:00")
    assert parse_start("3日 20時", at("2026-02-25 12:00"), TOKYO) == at("2026-03-03 20:00")
    assert "has passed" in refusal("30日 20時", at("2026-02-01 12:00"))


def test_daylight_saving():
    spring, autumn = at("2026-03-06 12:00", NEW_YORK), at("2026-10-30 12:00", NEW_YORK)
    assert parse_start("sunday noon", spring, NEW_YORK) == spring + 47 * 3600
    assert "clocks change" in refusal("sunday 2:30am", spring, NEW_YORK)
    assert "clocks change" in refusal("sunday 1:30am", autumn, NEW_YORK)


@pytest.mark.parametrize("language", i18n.catalogues())
def test_every_example_that_the_bot_gives_is_accepted(language):
    with i18n.speaking(language):
        described = i18n._(tournament.get_parameter("start").description)
        causes = [refusal(forms.split("|")[0]) for forms in REFUSED.values()]
        advice = " ".join([*causes, refusal("20:00", zone=None)])
    listed = re.search(r"(?:such as |例：)(.*?) ?[(（]", described)[1]
    examples = re.split(", | or |、", listed) + [
        each for each in re.findall("`(.*?)`", advice) if re.search(r"\d", each)
    ]
    assert len(examples) > 10
    for typed in examples:
        assert parse_start(typed, at("2026-04-20 09:00"), TOKYO), typed


PIECES = [*"0189:/-. 時分半月日曜年(金)t", "12", "20", "2026", "pm", "jan", "fri", "午後", "utc"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=40))
def test_any_text_gives_a_time_to_come_or_a_refusal(typed):
    with suppress(Refusal):
        assert NOW < parse_start(typed, NOW, TOKYO) <= NOW + FURTHEST
