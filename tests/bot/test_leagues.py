"""Leagues, and rounds that have a closing date."""

import re

import pytest

from storage.times import DAY, HOUR, MINUTE
from tests.bot.test_restored import back_up, go_back
from tests.bot.test_tournament_news import saying
from tests.bot.test_tournaments import Night
from tests.screen import answer, custom_id, labels, pinged, private, text


@pytest.fixture
async def league(club):
    night = await Night(club).open(4, format="league")
    await night.start()
    return night


async def test_a_quick_league_is_played_when_each_pair_is_ready(club, league):
    (called,) = saying(club, "play your game by")
    assert pinged(called) == set(league.players) and f"/{league.standings.id})" in text(called)
    for number in (1, 2, 3):
        assert f"Round {number} of 3" in text(league.standings) and not league.tables()
        assert f"closes <t:{club.now + 7 * DAY}:F>" in text(league.standings)
        await club.restart(down_for=DAY)
        for south, north in league.pairs():
            await league.ready(south)
            (waiting,) = saying(club, f"**{south.name}** is ready")[-1:]
            assert pinged(waiting) == {north.id}
            assert "has begun" in private(await north.click(waiting, label="Ready"))
        await league.finish_round()
    assert len(saying(club, "wins **Cup** with 3 points")) == 1
    table = answer(await club.bob.click(league.standings, label="Cross-table"))
    assert re.findall(
        r"\|(.*)` \*\*(p\d)", " ".join(text(table).split(" ")).replace("\xa0", "")
    ) == [*(("×111", "p0"), ("0×11", "p1"), ("00×1", "p2"), ("000×", "p3"))]
    await club.slash(club.bob, "settings", boards="text")
    table = answer(await club.bob.click(league.standings, label="Cross-table"))
    assert "**p1** · 1 point against 3, 4 · 0 points against 1" in text(table)


async def test_no_game_starts_for_a_player_who_has_stopped_waiting(club, league):
    (south, north), (other, opponent) = league.pairs()
    for _ in range(2):
        await south.click(answer(await league.ready(south)), label="Stop waiting")
    assert len(saying(club, "is ready to play")) == 1, "pressing again is no way to pester"
    await league.ready(other)
    await club.env.advance_time(15 * MINUTE)
    for player in (north, opponent):
        assert "You are ready" in private(await league.ready(player))
    assert not league.tables() and "no game left" in private(await league.ready(club.bob))
    await club.start(north, club.bob, clock=300)
    assert "You are ready" in private(await league.ready(south)), "north is in a quick game"


@pytest.mark.parametrize(
    ("came", "result"), [(0, "0–0 {} · forfeit"), (1, "1–0 {} · forfeit"), (2, "½–½ {} · both")]
)
async def test_at_the_date_whoever_showed_up_has_the_point(club, league, came, result):
    both = league.pairs()[0]
    for player in both[:came]:
        await league.ready(player)
        await club.env.advance_time(HOUR)
    await club.env.advance_time((7 * 24 - came) * HOUR - 1)
    assert pinged(saying(club, "closes <t")[-1]) == set(league.players)
    assert "Round 1 of 3" in text(league.standings)
    await club.env.advance_time(1)
    assert "Round 2 of 3" in text(league.standings)
    line = f"**{both[0].name}** " + result.format(f"**{both[1].name}**")
    assert line in await league.all_rounds()
    assert any(line in text(each) for each in club.pings(both[1]))


async def test_a_game_that_outlasts_the_date_holds_nobody_up(club, league):
    await club.env.advance_time(7 * DAY - MINUTE)
    for player in league.pairs()[0]:
        await league.ready(player)
    (late,) = league.tables()
    await club.env.advance_time(MINUTE)
    assert "Round 2 of 3" in text(league.standings) and f"/{late.board.id})" in text(
        league.standings
    )
    assert not late["result"]


async def test_the_organiser_extends_a_round_and_so_does_downtime(club, league):
    date = club.now + 7 * DAY
    panel = await league.panel()
    pressed = custom_id(panel, "Extend by 1 day")
    assert "Only the organiser" in private(await club.press_stale(club.bob, panel, pressed))
    for _ in range(2):
        await club.press_stale(club.alice, panel, pressed)
    await club.env.advance_time(7 * DAY)
    assert f"closes <t:{date + DAY}:F>" in text(league.standings)
    assert len(saying(club, f"play your game by <t:{date + DAY}")) == 1
    await club.restart(down_for=2 * DAY)
    assert f"closes <t:{club.now + DAY}:F>\nRound 1" in text(league.standings)
    await club.env.advance_time(DAY)
    assert "has closed" in private(await club.press_stale(club.alice, panel, pressed))


async def test_a_leaver_forfeits_until_they_come_back_and_nobody_new_joins(club, league):
    south, north = league.pairs()[0]
    await south.click(league.standings, label="Leave")
    assert f"**{south.name}** 0–1 **{north.name}** · forfeit" in text(league.standings)
    assert "too late" in private(await club.bob.click(league.standings, label="Join"))
    await south.click(league.standings, label="Join")
    await club.env.advance_time(7 * DAY)
    assert "You are ready" in private(await league.ready(south))


async def test_slow_games_all_begin_at_once_and_each_start_is_played_both_ways(club):
    night = await Night(club).open(3, format="league", games=2, clock=DAY, variant="kalah/fair")
    await night.start()
    await club.env.advance_time(20)
    starts = {(table.south, table.north): table["start"] for table in night.tables()}
    assert len(starts) == 6 and all(starts[b, a] == start for (a, b), start in starts.items())
    assert "All rounds at once · 6 games in play" in text(night.standings)
    assert "Ready" not in labels(night.standings) and club.messages()[-1].id == night.standings.id
    asked = await night.tables()[0].south.click(night.standings, label="Leave")
    assert "has begun still counts" in private(asked)
    await night.finish_round()
    assert saying(club, "wins **Cup** with 4 points")


async def test_slow_games_can_be_spread_over_dates(club):
    night = await Night(club).open(3, format="league", clock=3 * DAY, days=1)
    await night.start()
    for count in (1, 2, 3):
        assert len(night.tables()) == count
        await club.env.advance_time(DAY - 1 if count == 3 else DAY)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"format": "league", "rounds": 3}, "Leave `rounds` out"),
        ({"format": "league", "games": 3}, "once or twice"),
        ({"games": 2}, "A Swiss round is one game"),
        ({"format": "knockout", "days": 3, "clock": DAY}, "Leave `days` out"),
        ({"format": "knockout", "top": 4}, "needs `after`"),
        ({"format": "league", "after": 1}, "is for a knockout"),
        ({"format": "knockout", "after": 1}, "has finished here"),
    ],
)
async def test_an_option_that_would_do_nothing_is_refused(club, options, why):
    assert why in private(await club.slash(club.alice, "tournament", name="Cup", **options))
    assert not club.sql("SELECT 1 FROM tournaments")


async def test_the_last_call_comes_a_day_before_this_rounds_date(club):
    night = await Night(club).open(3, format="league")
    await night.start()
    await club.env.advance_time(3 * DAY)
    await night.decide(*night.pairs()[0], "A draw")
    await club.env.advance_time(6 * DAY - 1)
    assert not saying(club, "⏰")
    await club.env.advance_time(1)
    assert pinged(*saying(club, "⏰")) == {player.id for player in night.pairs()[0]}


async def test_a_withdrawn_player_is_told_once_and_can_come_back(club):
    night = await Night(club).open(4, format="league", games=2, days=1)
    await night.start()
    away = night.players[max(night.players)]
    for number in (1, 2, 3, 4):
        for player in {each for pair in night.pairs() for each in pair} - {away}:
            await player.click(answer(await night.ready(player)), label="Stop waiting")
        if number == 4:
            assert "next round" in private(await away.click(night.standings, label="Join"))
        await club.env.advance_time(DAY)
    assert len(saying(club, "You were withdrawn")) == 1
    assert "You are ready" in private(await night.ready(away))


async def test_after_a_restore_a_pair_whose_game_was_lost_hears_of_it_in_time(club, league):
    await club.env.advance_time(7 * DAY - 2 * HOUR)
    backup, pair = back_up(club), league.pairs()[0]
    for player in pair:
        await league.ready(player)
    await league.finish_round()
    await go_back(club, backup)
    await club.env.advance_time(MINUTE)
    (told,) = saying(club, "restored from a backup")
    assert pinged(told) == set(league.players) and "Ready" in labels(told)
    await club.env.advance_time(DAY - 2 * MINUTE)
    assert pair in league.pairs() and "Round 1 of 3" in text(league.standings)


async def test_a_long_name_stays_on_its_row_of_the_cross_table(club):
    night = await Night(club).open(2, format="league")
    await club.join("Benjamin Okafor").click(night.standings, label="Join")
    await night.start()
    assert "` **Benjamin**" in text(
        answer(await club.bob.click(night.standings, label="Cross-table"))
    )
