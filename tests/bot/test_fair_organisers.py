"""Nobody referees their own event to their own gain."""

import pytest

from storage.times import DAY
from tests.bot.test_matches import end
from tests.bot.test_moderation import bar
from tests.bot.test_tournament_winners import titles
from tests.bot.test_tournaments import Night
from tests.screen import private, text


async def playing(club, referee, others, **options):
    night = await Night(club).open(others, **options)
    night.players[referee.id] = referee
    await referee.click(night.standings, label="Join")
    await night.start()
    return night


def between(night, *players):
    return next(each for each in night.tables() if {each.south, each.north} == set(players))


async def is_refused(night, referee, pressed):
    before = [night.club.sql(f"SELECT * FROM {each}") for each in ("entrants", "pairings")]
    said = private(await night.club.press_stale(referee, night.standings, pressed))
    after = [night.club.sql(f"SELECT * FROM {each}") for each in ("entrants", "pairings")]
    return "a server manager who is not playing" in said and before == after


async def test_a_finalist_cannot_remove_her_opponent_before_both_have_moved(club):
    night = await playing(club, club.alice, 1, format="knockout")
    rival, _ = night.players.values()
    assert await is_refused(night, club.alice, f"remove:1:{rival.id}:0:1")


@pytest.mark.parametrize("way", ["remove", "leave first", "decide", "void", "cancel"])
async def test_the_league_leader_who_beat_the_referee_is_safe_from_her(club, way):
    referee = club.manager
    night = await playing(club, referee, 3, format="league", clock=DAY)
    leader, second, third, _ = night.players.values()
    won, to_come = between(night, leader, second), between(night, leader, third)
    await end(between(night, leader, referee), leader)
    await end(won, leader)
    if way == "leave first":
        club.sql("UPDATE entrants SET status = 'left' WHERE user_id = ?", referee.id)
    pressed = {
        "decide": f"decide:1:{to_come['pairing_id']}:aborted",
        "void": f"void:{won.id}",
        "cancel": "call_off:1:1",
    }
    assert await is_refused(night, referee, pressed.get(way, f"remove:1:{leader.id}:0:1"))


async def test_an_organiser_who_plays_removes_only_someone_who_missed_a_game(club):
    night = await playing(club, club.alice, 3, clock=DAY)
    (other,) = (each for each in night.tables() if club.alice not in (each.south, each.north))
    assert await is_refused(night, club.alice, f"remove:1:{other.south.id}:0:1")
    await other.resign(other.south)
    await club.press_stale(club.alice, await night.panel(), f"remove:1:{other.south.id}:0:1")
    assert club.sql("SELECT user_id FROM entrants WHERE status = 'removed'") == [(other.south.id,)]


async def test_an_organiser_cannot_put_off_her_own_forfeit(club):
    night = await playing(club, club.alice, 1, format="knockout", days=1)
    await night.ready(next(iter(night.players.values())))
    assert await is_refused(night, club.alice, f"extend:1:1:{club.now + 2 * DAY}")


async def test_an_organiser_cannot_clear_the_field_and_then_join(club):
    night = await Night(club).open(4)
    await night.start()
    await club.press_stale(club.alice, await night.panel(), f"remove:1:{min(night.players)}:0:1")
    assert "cannot join" in private(await club.alice.click(night.standings, label="Join"))


async def test_a_manager_who_is_behind_does_not_win_the_match_by_a_bar(club):
    night = await playing(club, club.manager, 1, format="knockout")
    rival, _ = night.players.values()
    await end(*night.tables(), rival)
    asked = await bar(club, rival)
    assert "keep their place" in text(asked) and club.sql("SELECT 1 FROM bars")
    await end(*night.tables(), rival)
    assert await titles(club) == [rival.id]


@pytest.mark.parametrize("label", ["Bar", "Bar and void"])
async def test_a_bar_does_not_pass_the_title_to_the_manager(club, label):
    night = await playing(club, club.manager, 2, format="league", clock=DAY)
    first, last, manager = night.players.values()
    for winner, loser in ((first, manager), (manager, last), (first, last)):
        await end(between(night, winner, loser), winner)
    await club.win(first, club.bob)
    await bar(club, first, label)
    assert await titles(club) == [first.id]
    assert not club.sql("SELECT 1 FROM games WHERE voided AND round")


async def test_a_removal_does_not_unrate_a_game_in_which_both_have_moved(club):
    night = await Night(club).open(3)
    await night.start()
    (table,) = night.tables()
    await table.both_move()
    await club.press_stale(club.alice, await night.panel(), f"remove:1:{table.south.id}:0:1")
    assert table["rated"]
    assert "removed from" in private(await club.slash(table.south, "games"))
    await table.resign(table.south)
    assert table["rated"] and club.sql("SELECT 1 FROM ratings")
