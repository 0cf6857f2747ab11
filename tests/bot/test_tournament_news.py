"""Nobody in a tournament is left guessing, and a weekly one comes round by itself."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from storage.times import DAY, HOUR, MINUTE
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, pinged, private, text

LONDON = ZoneInfo("Europe/London")


@pytest.fixture
def night(club):
    return Night(club)


def saying(club, words):
    return [message for message in club.messages() if words in text(message)]


async def test_entrants_are_reminded_once(club, night):
    await night.open(4, start="1h")
    leaver = night.players.pop(max(night.players))
    assert "Join brings you back" in private(await leaver.click(night.standings, label="Leave"))
    await club.env.advance_time(45 * MINUTE - 1)
    assert not saying(club, "⏰")
    with club.outage("api"):
        await club.env.advance_time(30)
    await club.restart()
    await club.env.advance_time(5 * MINUTE)
    (reminder,) = saying(club, "⏰")
    assert pinged(reminder) == set(night.players) and f"/{night.standings.id})" in text(reminder)


async def test_128_are_reminded_in_three_messages(club, night):
    await night.open(0, start="1h", name="*" * 60)
    everyone = {club.join(f"p{n}").id for n in range(128)}
    for user_id in everyone:
        club.sql("INSERT INTO entrants VALUES (1, ?, 'in', NULL, 0)", user_id)
        club.sql(
            "INSERT INTO agenda (task, kind, subject_id, user_id, due_at, lane) "
            "VALUES ('remind', 'tournament', 1, ?, 0, ?)",
            *(user_id, club.channel.id),
        )
    await club.restart()
    assert not saying(club, "⏰"), "one that comes early puts itself off"
    await club.env.advance_time(50 * MINUTE)
    called = [pinged(message) for message in saying(club, "⏰")]
    assert list(map(len, called)) == [50, 50, 28] and set().union(*called) == everyone


async def test_no_reminder_comes_after_the_start(club, night):
    await night.open(3, start="1h")
    await club.restart(down_for=HOUR + MINUTE)
    assert night.tables() and not saying(club, "⏰")


async def test_a_bye_and_a_withdrawal_are_told_in_the_players_language(club, night):
    await night.open(3, rounds=5)
    for player in night.players.values():
        await club.slash(player, "settings", language="ja")
    await night.start()
    (bye,) = saying(club, "1回戦は不戦勝")
    assert [(user_id,) for user_id in pinged(bye)] == club.sql(
        "SELECT south_id FROM pairings WHERE north_id IS NULL"
    )
    for _ in range(5):
        if absent := club.sql("SELECT user_id FROM entrants WHERE status = 'absent'"):
            break
        await club.env.advance_time(5 * MINUTE)
    await club.restart()
    (told,) = saying(club, "棄権になりました")
    assert [(user_id,) for user_id in pinged(told)] == absent


async def test_a_cancellation_is_told_in_one_message(club, night):
    await night.open(4)
    await night.start()
    panel = answer(await club.manager.click(night.standings, label="Manage"))
    for _ in range(2):
        await club.manager.click(panel, label="Cancel tournament")
    await club.env.advance_time(5 * MINUTE)
    (told,) = (message for message in club.messages() if pinged(message))
    assert "**Cup** is cancelled." in text(told)
    assert pinged(told) == {*night.players, club.alice.id}


@pytest.mark.parametrize("trouble", [None, "refused", "downtime"])
async def test_news_that_cannot_be_posted_waits_for_the_player(club, night, trouble):
    await night.open(1, start="10m")
    (player,) = night.players.values()
    if trouble == "refused":
        club.deny("send_messages")
    if trouble == "downtime":
        with club.outage("api"):
            await club.env.advance_time(10 * MINUTE)
        await club.restart(down_for=2 * DAY)
    await club.env.advance_time(10 * MINUTE)
    assert len(saying(club, "because too few")) == (not trouble)
    club.deny()
    assert ("because too few" in private(await club.slash(player, "games"))) == bool(trouble)
    assert "because too few" not in private(await club.slash(player, "games"))


async def test_boards_and_standings_lead_to_each_other(club, night):
    await night.open(6, rounds=2)
    await night.start()
    first, second, third = night.tables()
    for table in night.tables():
        assert text(night.standings).count(f"/{table.board.id})") == 1
    await first.resign(first.south)
    assert "Round 1 is waiting for 2 more games" in text(first.board)
    assert f"/{first.board.id})" not in text(night.standings)
    await second.resign(second.south)
    await club.slash(club.bob, "tournament")
    for table in (first, second):
        assert "waiting for 1 more game to" in text(table.board)
        assert f"/{night.standings.id})" in text(table.board)
    await third.resign(third.south)
    assert all("Round 1 is over" in text(table.board) for table in (first, second, third))
    assert "Round 2 of 2" in private(await club.bob.click(first.board, label="Standings"))


async def test_leaving_in_the_last_round_asks_first(club, night):
    await night.open(3, rounds=1)
    await night.start()
    player = night.tables()[0].south
    asked = answer(await player.click(night.standings, label="Leave"))
    assert "cannot join again" in text(asked) and "withdrawn" not in text(night.standings)
    await player.click(asked, label="Leave")
    assert "You have left" in text(asked) and "Join" not in text(asked)
    assert "withdrawn" in text(night.standings)


def starts(club):
    rows = club.sql("SELECT starts_at, state FROM tournaments ORDER BY id")
    return [(f"{datetime.fromtimestamp(at, LONDON):%d %b %H:%M}", state) for at, state in rows]


@pytest.fixture
async def weekly(club, night):
    """From Friday 20 March, nine days before the clocks go forward."""
    await club.restart(down_for=int(datetime(2026, 3, 19, tzinfo=LONDON).timestamp()) - club.now)
    await club.slash(club.manager, "server", timezone="Europe/London")
    return await night.open(0, start="friday 8pm", weekly=True, rounds=1)


async def until_the_start(club):
    await club.env.advance_time(club.sql("SELECT max(starts_at) FROM tournaments")[0][0] - club.now)


async def test_a_weekly_tournament_keeps_its_local_time_until_it_draws_nobody(club, weekly):
    assert f"<t:{club.now + 44 * HOUR}:F>" in text(weekly.standings)
    assert "Repeats weekly at 20:00 (Europe/London)" in text(weekly.standings)
    await until_the_start(club)
    for _ in range(3):
        await weekly.enter()
    await until_the_start(club)
    await weekly.finish_round()
    for _ in range(3):
        await club.restart()
        await until_the_start(club)
    await club.env.advance_time(14 * DAY)
    assert starts(club) == [
        ("20 Mar 20:00", "too_few"),
        ("27 Mar 20:00", "finished"),
        ("03 Apr 20:00", "too_few"),
        ("10 Apr 20:00", "too_few"),
        ("17 Apr 20:00", "too_few"),
    ]
    assert len(saying(club, "### Cup")) == 5
    (told,) = club.pings(club.alice)
    assert "no longer repeats" in text(told)


async def test_weeks_that_the_bot_missed_are_not_caught_up(club, weekly):
    for _ in range(3):
        await weekly.enter()
    await club.restart(down_for=20 * DAY)
    assert starts(club) == [("10 Apr 20:00", "open")]
    _, told = club.messages()
    assert "I was offline" in text(told) and pinged(told) == set(weekly.players)
    await until_the_start(club)
    assert len(saying(club, "⏰")) == len(weekly.tables()) == 1


@pytest.mark.parametrize(
    ("presses", "states"),
    [
        (["Cancel tournament", "Cancel this week"], ["cancelled", "too_few", "open"]),
        (["Cancel tournament", "Cancel every week"], ["cancelled"]),
        (["Stop repeating"], ["too_few"]),
    ],
)
async def test_the_organiser_skips_a_week_or_stops(club, weekly, presses, states):
    panel = answer(await club.alice.click(weekly.standings, label="Manage"))
    for action in ("skip_week", "stop_repeating"):
        refused = await club.press_stale(club.bob, weekly.standings, f"{action}:1")
        assert "Only the organiser" in private(refused)
    for label in presses:
        await club.alice.click(panel, label=label)
    assert "Stop repeating" not in labels(panel)
    await club.env.advance_time(10 * DAY)
    assert [state for _, state in starts(club)] == states


async def test_a_weekly_or_local_start_asks_for_what_it_lacks(club):
    async def refused(**options):
        return private(await club.slash(club.alice, "tournament", name="Cup", **options))

    assert "Which time zone" in await refused(start="friday 8pm")
    assert "needs a `start`" in await refused(weekly=True)
    assert "need this server's time zone" in await refused(weekly=True, start="2h")
    await club.slash(club.manager, "server", timezone="Europe/London")
    club.deny("send_messages")
    assert "cannot repeat" in await refused(weekly=True, start="2h")
    assert not starts(club)


async def test_a_weekly_tournament_goes_on_when_its_organiser_is_barred(club, weekly):
    asked = await club.ask(club.manager, "bar", player=club.alice)
    await club.manager.click(asked, label="Bar")
    assert "They were running **Cup**. It goes on" in text(asked)
    await until_the_start(club)
    assert [state for _, state in starts(club)] == ["too_few", "open"]
    assert "Run by the server's managers" in text(weekly.standings)


async def test_a_change_of_language_reaches_all_of_a_running_tournament(club, night):
    await night.open(3)
    await night.start()
    (table,) = night.tables()
    await club.slash(club.manager, "server", language="ja")
    assert "1回戦（全3回戦）" in text(night.standings) and "の番です" in text(table.board)
    seen = club.messages()[-1].id
    await table.resign(table.south)
    later = [text(message) for message in club.messages() if message.id > seen]
    assert len(later) > 2 and not any(each.isascii() or "ound" in each for each in later)
