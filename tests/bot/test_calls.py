"""Games that begin together call each player once."""

from storage.times import DAY
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, pinged, text


async def slow_league(club, size):
    league = await Night(club).open(size, format="league", clock=DAY)
    return league, list(league.players.values())


async def test_a_slow_league_calls_each_player_once_even_across_restarts(club):
    league, players = await slow_league(club, 5)
    await club.slash(players[0], "settings", dm=True)
    before = len(club.dms(players[0]))
    await league.start()
    for _ in range(2):
        await club.restart()
        await club.env.advance_time(120)
    assert len([table for table in league.tables() if table.deadline]) == 10
    assert [len(club.pings(player)) for player in players] == [0, 1, 1, 1, 1]
    (by_dm,) = club.dms(players[0])[before:]
    assert pinged(by_dm) == {players[0].id} and labels(by_dm) == ["My games"]

    (call,) = club.pings(players[1])
    listed = answer(await players[1].click(call, label="My games"))
    assert listed.ephemeral and all(other.name in text(listed) for other in players[2:])
    assert "are beginning" in text(call)

    table = next(each for each in league.tables() if each.north is players[1])
    await table.play("A")
    await club.env.advance_time(120)
    assert len(club.pings(players[1])) == 2, "a move still calls the opponent"


async def test_closed_dms_fall_back_to_the_channel_and_the_shut_out_get_boards(club):
    league, (closed, shut_out, _other) = await slow_league(club, 3)
    await club.slash(closed, "settings", dm=True)
    club.close_dms(closed)
    club.deny("view_channel", to=shut_out)
    await league.start()
    await club.env.advance_time(120)
    assert len(club.pings(closed)) == 1 and not club.pings(shut_out)
    assert sorted("My games" in labels(each) for each in club.dms(shut_out)) == [False, True]
    assert any(each.attachments for each in club.dms(shut_out))
