"""Results that an organiser sets, and their other powers."""

import pytest

from storage.times import DAY
from tests.bot.test_fair_games import problems
from tests.bot.test_knockouts import knockout
from tests.bot.test_matches import end
from tests.bot.test_moderation import bar
from tests.bot.test_tournament_news import saying
from tests.bot.test_tournament_winners import titles
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, pinged, private, text


@pytest.fixture
def night(club):
    return Night(club)


async def test_a_stuck_game_is_decided_unrated_marked_and_corrected(club, night):
    await night.open(3, clock=DAY, rounds=2)
    await night.start()
    (stuck,) = night.tables()
    south, north = stuck.south, stuck.north
    await stuck.both_move()
    await night.decide(south, north, f"{south.name} wins")
    assert "Round 2 of 2" in text(night.standings) and not club.sql("SELECT 1 FROM ratings")
    assert f"🏆 **{south.name}** wins. The organiser decided" in text(stuck.board)
    assert any("The organiser decided" in text(each) for each in club.pings(north))

    await night.decide(south, north, "A draw")
    line = f"**{south.name}** ½–½ **{north.name}** · set by the organiser"
    assert line in await night.all_rounds() and "A draw" in text(stuck.board)
    assert pinged(*saying(club, line)) == {south.id, north.id}
    assert await problems(club) == []


async def test_a_result_from_a_real_board_needs_no_game_and_can_be_taken_back(club, night):
    await night.open(3, format="league")
    await night.start()
    for _ in range(3):
        ((south, north),) = night.pairs()
        await night.decide(south, north, f"{min(south.name, north.name)} wins")
    p0, p1, _p2 = night.players.values()
    assert await titles(club) == [p0.id] and not club.sql("SELECT 1 FROM games")
    await night.decide(p0, p1, "p1 wins")
    assert await titles(club) == [p1.id] and pinged(*saying(club, "wins **Cup**")) == {p1.id}

    second = await Night(club).open(4, format="league")
    await second.start()
    both = second.pairs()[0]
    for label in ("Neither scores", "Let them play it"):
        await second.decide(*both, label)
    for player in both:
        await second.ready(player)
    assert len(second.tables()) == 1


async def test_nobody_decides_their_own_game_or_one_that_was_played_out(club, night):
    await night.open(3, rounds=1)
    night.players[club.alice.id] = club.alice
    await club.alice.click(night.standings, label="Join")
    await night.start()
    own, other = sorted(night.tables(), key=lambda t: club.alice not in (t.south, t.north))

    async def refusal(player, table):
        pressed = f"decide:1:{table['pairing_id']}:draw"
        return private(await club.press_stale(player, night.standings, pressed))

    assert "your own game" in await refusal(club.alice, own)
    assert "Only the organiser" in await refusal(club.bob, other)
    await end(other, other.south)
    assert "its result stands" in await refusal(club.alice, other)
    assert (own["result"], other["result"]) == (None, "south")


async def test_a_knockout_is_corrected_until_the_next_match_is_under_way(club):
    night = await knockout(club, 3)
    _p0, p1, p2 = night.players.values()
    await night.decide(p1, p2, "p1 wins")
    (mistaken,) = night.tables()
    await night.decide(p1, p2, "p2 wins")
    (final,) = night.tables()
    assert "called this game off" in text(mistaken.board) and final.north is p2
    assert "game 1 of 2" in text(final.board)
    await final.both_move()
    assert "this result stands" in private(await night.decide(p1, p2, "p1 wins"))


async def test_an_organiser_who_is_behind_in_a_match_cannot_remove_their_opponent(club, night):
    await night.open(1, format="knockout")
    (rival,) = night.players.values()
    night.players[club.alice.id] = club.alice
    await club.alice.click(night.standings, label="Join")
    await night.start()
    await end(*night.tables(), rival)
    refused = await club.press_stale(club.alice, await night.panel(), f"remove:1:{rival.id}:0:1")
    assert "in your favour" in private(refused) and night.tables()


async def test_start_now_asks_before_it_uses_up_a_date(club, night):
    await night.open(3, start="2d")
    asked = answer(await night.start())
    assert f"is set for <t:{club.now + 2 * DAY}:F>" in text(asked) and not night.tables()
    assert "Keep the date" in labels(asked)
    await club.alice.click(asked, label="Start now")
    assert night.tables()


async def test_a_manager_does_not_win_their_own_game_by_a_bar(club, night):
    await night.open(2, format="league", clock=DAY)
    cheat, other = night.players.values()
    night.players[club.manager.id] = club.manager
    await club.manager.click(night.standings, label="Join")
    await night.start()
    for table in night.tables():
        await table.both_move()
    await bar(club, cheat)
    opponents = [{table.south, table.north} - {club.manager} for table in night.tables()]
    assert {cheat} in opponents and {cheat, other} in opponents
