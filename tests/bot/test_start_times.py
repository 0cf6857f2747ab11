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
from bot.tournaments.commands.times.readings import readings
from bot.tournaments.commands.tournament import tournament
from tests import pseudo
from tests.screen import private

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
        ("in 2 hrs", 120),
        ("120", 120),
        ("12h", 720),
        ("in 20h", 1200),
        ("in 21", 21),
        ("1.5h", 90),
        ("1h30", 90),
        ("1時間半後", 90),
        ("in an hour and a half", 90),
        ("2 hours, 5 minutes from now", 125),
        ("1d 1h30m", 1530),
        ("３０分後", 30),
        ("5日後", 7200),
        (f"<t:{NOW + 600}:F>", 10),
        ("2026-01-01 20:00+09:00", 660),
        ("2026-01-01 20:00 UTC", 1200),
        ("friday 8pm UTC", 2640),
        ("2026-01-01 20:00-05:00", 1500),
        ("2026-01-01T03:00-05:00", 480),
        ("8pm EST", 60),
        ("8pm eastern time friday", 2940),
        ("5pm PT", 60),
        ("9pm (CET)", 1200),
        ("20:00 JST", 660),
        ("日本時間20時", 660),
        ("20:00 UTC+9", 660),
        ("20:00+09:00", 660),
        ("20:00 GMT-3:30", 1410),
        ("20:00 Asia/Tokyo", 660),
    ],
)
def test_some_forms_mean_the_same_in_any_zone(typed, minutes, zone):
    assert parse_start(typed, NOW, zone) == NOW + 60 * minutes


LOCAL = {
    "01 20:00": "20:00|8pm|8 P.M.|thursday 8pm|tonight at 8pm|２０：００|今夜8時|"
    "今夜午後8時|20時から|午後8時",
    "01 20:30": "8:30pm|8.30 pm|20時半|今日の20時30分|夜8時半|today, 20:30:00",
    "01 20:05": "20時5分|20時05分",
    "01 12:00": "noon|12pm|正午|午後0時|12:00",
    "01 21:00": "at 21|2100|PM9:00|21時〜|21:00~23:00|21時から23時まで|9-11pm|9pm to 1am|"
    "tonight 9:00|tonight at 9|9 in the evening|900pm|21:00-01:00|today 21h|21時開始",
    "02 00:00": "12am|0:00|明日0時|midnight|midnight tonight|24:00|今夜12時",
    "02 01:00": "tonight 1am|今日25時|深夜1時",
    "02 08:00": "8am|08:00|朝8時|明日 午前8時",
    "02 20:00": "friday 8pm|Fri 20:00|8pm on Friday|this friday at 8pm|tomorrow 20:00|金曜 20時|"
    "金曜日の20時|金曜20時|明日の午後8時|1月2日(金) 20時|Friday, January 2nd at 8pm|2 jan 8pm",
    "03 20:00": "明後日 20時|土曜の夜20時|土 20時|2日後 20時|in 2 days at 8pm|saturday night 8pm|"
    "2026-01-03 20:00-22:00|every saturday 8pm|saturdays at 8pm|毎週土曜20時|Sat. 8pm|sat 20h",
    "09 21:00": "1/9(金) 21:00|1/9 21時|fri 1/9 9pm|来週の金曜 21時|friday next week 9pm",
    "04 20:00": "日曜 20時|日曜日20時|4日 20時|1月4日日曜 20時|the 4th at 8pm",
    "05 20:00": "2026-01-05 20:00|2026-01-05T20:00|2026/1/5 20:00|2026年1月5日 20時|月曜 20時",
    "08 08:00": "thursday 8am|thurs 08:00|next thursday 8am|thursday morning at 8",
    "15 20:00": "1/15 20:00|15/1 8pm|15.1.2026 20:00|15th of January 2026 8pm",
}


@pytest.mark.parametrize(("meant", "forms"), LOCAL.items())
def test_a_time_is_read_in_the_servers_zone(meant, forms):
    for typed in forms.split("|"):
        assert parse_start(typed, NOW, TOKYO) == at(f"2026-01-{meant}"), typed
        assert "Which time zone" in refusal(typed, zone=None), typed


REFUSED = {
    "could not read all": "friday|friday 23|tomorrow|2026-01-05|jan 5 2026|jan 21|8pm XYZ|"
    "20:00 UTC+19|20:00-05:00|8pm or 9pm|8 10pm|jan 8pm|fridya 8pm|25:00|20:61|20pm|午後12時|"
    "朝20時|tonight 8am|1/99 8pm|金曜 2時間|feb 30 8pm|1d 20:00|every 8pm|every day 8pm|every 2h|"
    "every other friday 8pm|every 5th 8pm|土日 20時|8pm EST PT|next 8pm",
    "day of the month": "3日",
    "not on that day": "friday jan 5 8pm|1月5日(金) 20時|tomorrow monday 8pm",
    "has passed": "0|31d|2025-12-31 20:00Z|today 8am|may 1 8pm|dec 31 8pm|jan 5 2027 8pm|jan 1 8am",
}


@pytest.mark.parametrize(("reason", "forms"), REFUSED.items())
def test_what_is_unclear_or_impossible_is_refused_with_its_cause(reason, forms):
    for typed in forms.split("|"):
        assert reason in refusal(typed), typed


UNCLEAR = {
    "20h": ["01-01 20:00", "01-02 05:00"],
    "20h30": ["01-01 20:30", "01-02 05:30"],
    "21": ["01-01 09:21", "01-01 21:00"],
    "830": ["01-01 20:30", "01-01 22:50", "01-02 08:30"],
    "金曜 8時": ["01-02 08:00", "01-02 20:00"],
    "friday 10": ["01-02 10:00", "01-02 22:00"],
    "friday midnight": ["01-02 00:00", "01-03 00:00"],
    "next friday 8pm": ["01-02 20:00", "01-09 20:00"],
    "来週の日曜 20時": ["01-04 20:00", "01-11 20:00"],
    "every friday 8:00": ["01-02 08:00", "01-02 20:00"],
    "1/5 20:00": ["01-05 20:00", "05-01 20:00"],
    "2026-01-02 08:00-10:00": ["01-02 08:00", "01-03 03:00"],
    "friday 8pm CST": ["01-02 21:00", "01-03 11:00"],
    "friday 8pm EDT": ["01-03 09:00", "01-03 10:00"],
}


@pytest.mark.parametrize(("typed", "meanings"), UNCLEAR.items())
def test_what_could_mean_two_things_is_refused_with_both_named(typed, meanings):
    meant = [at(f"2026-{each}") for each in meanings]
    named = re.findall("^- `(.*)`", refusal(typed), re.MULTILINE)
    assert [[each.at for each in readings(name, NOW, TOKYO)] for name in named] == [
        [each] for each in meant
    ]


def test_the_server_and_the_language_settle_some_doubts():
    assert parse_start("friday 8pm CST", NOW, "Asia/Shanghai") == at("2026-01-02 21:00")
    with i18n.speaking("ja"):
        assert parse_start("1/5 20:00", NOW, TOKYO) == at("2026-01-05 20:00")
    assert "in 21 minutes" in refusal("21", zone=None)


@pytest.mark.parametrize("language", ["en", "ja", pseudo.CODE])
async def test_a_suggestion_means_the_same_picked_or_pasted(club, language):
    await club.slash(club.manager, "server", timezone=NEW_YORK)
    for typed, count in [("", 6), ("830", 3), ("3日", 6), ("every fri 8:00", 2), ("soon", 0)]:
        with club.locale(language), pseudo.installed():
            offered = await club.alice.autocomplete(club.channel, "tournament", "start", typed)
        assert len(offered) == count, typed
        for each in offered:
            picked, pasted = (readings(each[key], club.now, NEW_YORK) for key in ("value", "name"))
            assert len(picked) == 1 and picked == pasted and len(each["name"]) <= 100


async def test_every_friday_repeats_whether_it_is_typed_or_picked(club):
    await club.slash(club.manager, "server", timezone=TOKYO)
    (offered,) = await club.alice.autocomplete(club.channel, "tournament", "start", "fridays 8pm")
    assert offered["name"].startswith("weekly from Fri, Jan 2, 2026 20:00 Asia/Tokyo · in ")
    for player, start in [(club.alice, offered["value"]), (club.bob, "毎週金曜20時")]:
        await club.slash(player, "tournament", name="Cup", start=start)
    assert "in 20 hours" in private(await club.slash(club.bob, "tournament", name="X", start="20h"))
    made = club.sql("SELECT starts_at, weekly_zone FROM tournaments")
    assert made == [(at("2026-01-02 20:00"), TOKYO)] * 2


def test_a_date_may_be_in_the_next_month_or_year():
    assert parse_start("jan 2 8pm", at("2026-12-25 12:00"), TOKYO) == at("2027-01-02 20:00")
    assert parse_start("3日 20時", at("2026-02-25 12:00"), TOKYO) == at("2026-03-03 20:00")
    assert "has passed" in refusal("30日 20時", at("2026-02-01 12:00"))


def test_daylight_saving():
    spring, autumn = at("2026-03-06 12:00", NEW_YORK), at("2026-10-30 12:00", NEW_YORK)
    assert parse_start("sunday noon", spring, NEW_YORK) == spring + 47 * 3600
    assert "clocks change" in refusal("sunday 2:30am", spring, NEW_YORK)
    assert "clocks change" in refusal("sunday 1:30am", autumn, NEW_YORK)


@pytest.mark.parametrize("language", ["en", "ja"])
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


IN_DIGITS = {
    "02-20 20:00": "20.00|20:00|20.00-22.00|20.02 20h",
    "02-20 20:30": "20.30|20 h 30|20:30 h",
    "03-05 20:00": "05.03 20.00|5/3 20:00|05.03.2026 20:00|05/03 20h|2026-03-05 20:00",
    "02-27 09:00": "10080m",
}
NEVER_MISREAD = {
    "fr": "demain 20h|mar 5 20:00|20:00 et|dans 2 heures",
    "es": "mañana 20:00|mar. 5 20:00|20 hrs|20:00 central",
    "ru": "завтра в 20:00|пт 20:00|05.03|20.10|1,5h",
    "kk": "ертең 20:00|30 мин",
    "tr": "yarın 20.00|5d|on 20:00",
    "id": "besok 20.00|2h|20.00 min",
}


@pytest.mark.parametrize(("language", "forms"), NEVER_MISREAD.items())
def test_other_languages_give_a_time_in_digits_and_words_point_to_the_menus(language, forms):
    now = at("2026-02-20 09:00")
    with i18n.speaking(language):
        for meant, spellings in IN_DIGITS.items():
            for typed in spellings.split("|"):
                assert parse_start(typed, now, TOKYO) == at(f"2026-{meant}"), typed
        for typed in forms.split("|"):
            assert "`/tournament`" in refusal(typed, now), typed
        for typed in ("20h", "9h", "10h30", "20.30h"):
            refusal(typed, now)
        # The examples that it gives must have come through translation as they were.
        advice = refusal("?") + i18n._(tournament.get_parameter("start").description)
        assert all(advice.count(example) >= 2 for example in ("20:00", "15.05 20:00", "30m"))


PIECES = [*"0189:/-. 時分半月日曜年(金)t", "12", "20", "2026", "pm", "jan", "fri", "午後", "utc"]
PIECES += [*"h+~夜後", "est", "every ", "next ", "midnight"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=40))
def test_any_text_gives_a_time_to_come_or_a_refusal(typed):
    with suppress(Refusal):
        assert NOW < parse_start(typed, NOW, TOKYO) <= NOW + FURTHEST
