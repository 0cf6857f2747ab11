import pytest

from bot.rankings.rules import glicko
from bot.rankings.rules.glicko import Skill
from storage.times import DAY
from tests.screen import text


def test_glickmans_example():
    results = [(Skill(1400, 30, 0.06), 1), (Skill(1550, 100, 0.06), 0), (Skill(1700, 300, 0.06), 0)]
    after = glicko.update(Skill(1500, 200, 0.06), results)
    # The paper rounds as it goes, which costs its rating 0.01.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_deviation_grows_with_idle_days_up_to_a_newcomers():
    assert glicko.idle(Skill(1500, 60, 0.06), 100).deviation == pytest.approx(120.3, abs=0.1)
    assert glicko.idle(Skill(1500, 60, 0.06), 10_000).deviation == 350


async def test_options_share_a_pool_and_ratings_are_provisional_for_five_games(club):
    for seeds in (3, 4, 5, 6):
        await club.win(club.alice, club.bob, seeds=seeds)
    assert "?" in text(await club.ask(club.alice, "leaderboard")).splitlines()[2]
    table = await club.win(club.alice, club.bob)
    assert "?" not in text(table.board)
    assert club.sql("SELECT variant, wins FROM ratings ORDER BY wins") == [
        ("kalah", 0),
        ("kalah", 5),
    ]


async def test_a_game_after_a_long_break_moves_the_rating_further(club):
    async def second_win(south, north, idle_days):
        await club.win(south, north)
        await club.restart(down_for=idle_days * 86400)
        await club.win(south, north)
        return club.sql("SELECT rating FROM ratings WHERE user_id = ?", south.id)[0][0]

    busy = await second_win(club.alice, club.bob, 0)
    assert await second_win(club.carol, club.join("dan"), 300) > busy + 10


async def test_an_opponents_break_widens_their_deviation_too(club):
    def skill(player):
        sql = "SELECT rating, deviation, volatility FROM ratings WHERE user_id = ?"
        return Skill(*club.sql(sql, player.id)[0])

    await club.win(club.alice, club.bob)
    await club.restart(down_for=300 * DAY)
    await club.win(club.carol, club.alice)
    carol, bob = skill(club.carol), skill(club.bob)
    await club.win(club.carol, club.bob)
    expected = glicko.update(carol, [(glicko.idle(bob, 300), 1)]).rating
    assert skill(club.carol).rating == pytest.approx(expected, abs=0.05)
    assert expected != pytest.approx(glicko.update(carol, [(bob, 1)]).rating, abs=0.5)
