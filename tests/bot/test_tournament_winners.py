"""Who wins a tournament, and how that is announced, stored and corrected."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from storage import winners
from storage.times import DAY
from tests.bot.test_tournaments import Night
from tests.club import open_club
from tests.screen import pinged, private, text
from tests.test_released_formats import BOB, CAROL, GUILD, V1, V2


@pytest.fixture
def night(club):
    return Night(club)


async def titles(club, guild_id=None):
    guild_id = guild_id or club.guild.id
    async with club.env.bot.ctx.db.read() as tx:
        wins = await winners.of_server(tx, guild_id)
        for win in wins:
            assert win in await winners.of_player(tx, guild_id, win.user_id)
    return [win.user_id for win in wins]


def announcement(club):
    alerts = (m for m in club.messages() if "### Cup" not in text(m))
    (only,) = (m for m in alerts if "**Cup**" in text(m) and " with " in text(m))
    return only


async def win(table, winner):
    await table.play("Aa")
    await table.resign(table.north if winner is table.south else table.south)


async def two_boards(night):
    await night.open(4, rounds=1)
    await night.start()
    return night.tables()


async def void(club, table):
    await club.manager.click(await club.ask(club.manager, "void", game=table.id), label="Void")


async def test_a_player_who_has_withdrawn_does_not_win(club, night):
    first, second = await two_boards(night)
    await win(first, first.south)
    club.sql("UPDATE entrants SET status = 'left' WHERE user_id = ?", first.south.id)
    await win(second, second.north)
    assert pinged(announcement(club)) == {second.north.id} == set(await titles(club))
    assert f"`–` **{first.south.name}** · 1 point" in text(night.standings)


async def test_nobody_wins_where_nobody_moved(club, night):
    await two_boards(night)
    await club.env.advance_time(300)
    assert "no winner" in text(announcement(club)) and not pinged(announcement(club))
    assert await titles(club) == []


@pytest.mark.parametrize("days_later", [0, 8])
async def test_voiding_a_deciding_game_corrects_the_announcement(club, night, days_later):
    first, second = await two_boards(night)
    await win(first, first.south)
    await second.play("Aa")
    await second.choose(second.south, "Draw")
    await second.north.click(second.board, label="Accept")
    before = announcement(club).id
    assert await titles(club) == [first.south.id]
    await club.restart(down_for=days_later * DAY)
    await void(club, first)

    after = announcement(club)
    assert set(await titles(club)) == {second.south.id, second.north.id}
    assert f"<@{second.south.id}>" in text(after) and f"<@{first.south.id}>" not in text(after)
    assert "voided" in text(after) and (after.id == before) == bool(days_later)
    if days_later:
        assert "share first place" in private(await club.slash(second.south, "games"))


async def test_an_erased_winner_keeps_the_title_under_no_name(club, night):
    first, second = await two_boards(night)
    for table in (first, second):
        await win(table, table.south)
    notice = await club.ask(first.south, "privacy")
    for _ in range(2):
        await first.south.click(notice, label="Erase me")
    await void(club, second)
    assert await titles(club) == [-1] and "**Former player** wins" in text(announcement(club))


async def bar(club, player, label="Bar"):
    asked = await club.ask(club.manager, "bar", player=player)
    await club.manager.click(asked, label=label)
    return asked


async def test_a_barred_winners_title_passes_on_everywhere_and_comes_back(club, night):
    await night.open(3, format="league", clock=DAY)
    await night.start()
    first, second, _third = night.players.values()
    (lost,) = (each for each in night.tables() if {each.south, each.north} == {first, second})
    await night.finish_round()

    async def has_won(player):
        return [
            f"`1` **{player.name}**" in text(night.standings),
            pinged(announcement(club)) == {player.id},
            f"🏆 **{player.name}**"
            in private(await club.press_stale(player, asked, "past_winners::all:0")),
            "Won Cup" in text(await club.ask(player, "profile")),
        ]

    asked = night.standings
    await bar(club, first)
    assert all(await has_won(second)) and not any(await has_won(first))
    await bar(club, first, "Lift the bar")
    assert all(await has_won(first)) and not any(await has_won(second))
    await bar(club, first)
    await club.press_stale(first, asked, "erase:1")
    await void(club, lost)
    assert f"`1` **{second.name}** · 2 points" in text(night.standings)
    assert await titles(club) == [second.id]


@pytest.mark.parametrize("when", ["running", "finished", "voided first"])
async def test_a_cheats_opponent_gets_the_point(club, night, when):
    cheated, other = await two_boards(night)
    await other.play("Aa")
    await night.decide(other.south, other.north, "A draw")
    await (cheated.play("Aa") if when == "running" else win(cheated, cheated.south))
    if when == "voided first":
        await void(club, cheated)
    await bar(club, cheated.south, "Bar" if when == "voided first" else "Bar and void")
    assert f"`1` **{cheated.north.name}** · 1 point\n" in text(night.standings)
    drew = {other.south.id, other.north.id}
    assert set(await titles(club)) == drew and "The title goes to" in text(night.standings)
    await bar(club, cheated.south, "Lift the bar")
    assert f"`1` **{cheated.north.name}** · 1 point" in text(night.standings)


async def test_a_leader_on_a_forfeit_and_a_bye_stays_first(club, night):
    await night.open(3, rounds=2)
    await night.start()
    (table,) = night.tables()
    (leader,) = set(night.players.values()) - {table.south, table.north}
    await win(table, table.south)
    (table,) = night.tables()
    await table.resign(table.north if leader is table.south else table.south)
    assert f"`1` **{leader.name}** · 2 points" in text(night.standings)
    assert leader.id not in await titles(club) and "The title goes to" in text(night.standings)


async def test_a_bye_alone_does_not_share_first_place_with_a_win(club, night):
    await night.open(3, rounds=1)
    await night.start()
    (table,) = night.tables()
    await win(table, table.north)
    assert await titles(club) == [table.north.id]
    assert "1 point · no game played" in text(night.standings)


async def test_a_tournament_of_the_second_release_goes_on_as_swiss(tmp_path):
    path = shutil.copy(V2 / "mancala.db", tmp_path / "old.db")
    async with open_club(tmp_path / "new.db") as club:
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart()
        night = Night(club)
        night.players = {each.id: each for each in (club.alice, club.bob, club.carol)}
        shown = await club.ask(club.alice, "tournament")
        said = private(await club.press_stale(club.bob, shown, "standings:1:0"))
        assert "Swiss" in said and "· bye" in said and "[playing]" in said
        for _ in range(3):
            for table in night.tables():
                await club.slash(table.south, "board", game=table.id)
                await table.both_move()
                await table.resign(table.north)
        assert club.sql("SELECT state FROM tournaments WHERE id = 1") == [("finished",)]
        assert await titles(club) and not club.env.errors


async def test_final_standings_of_the_second_release_stay_as_they_were(tmp_path):
    """There, a player who had only a bye had no rank, whatever their points."""
    path = shutil.copy(V2 / "mancala.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(
            """UPDATE tournaments SET state = 'finished', rounds = 1 WHERE id = 1;
            DELETE FROM clocks WHERE game_id IN (SELECT id FROM games WHERE round);
            UPDATE games SET moves = 'Aa', revision = 3, mover_id = NULL, result = 'draw',
                reason = 'agreed', finished_at = 5, rated = 0 WHERE round"""
        )
    async with open_club(tmp_path / "new.db") as club:
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart()
        said = private(
            await club.press_stale(club.bob, await club.ask(club.bob, "help"), "standings:1:0")
        )
        assert re.findall(r"`(.)` \S+ · (\S+)", said) == [("1", "½"), ("1", "½"), ("–", "1")]


@pytest.mark.parametrize(("winner", "status"), [(BOB, "in"), (-1, "left")])
async def test_winners_of_the_first_release_are_filled_in_quietly(tmp_path, winner, status):
    path = shutil.copy(V1 / "mancala.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE tournaments SET state = 'finished', round = 1, announced = 1")
        db.execute("DELETE FROM byes")
        db.execute(
            "UPDATE entrants SET user_id = ?, status = ? WHERE user_id = ?", (winner, status, BOB)
        )
        db.execute(
            """UPDATE games SET south_id = ?, north_id = ?, moves = 'Aa', revision = 3,
            mover_id = NULL, result = 'south', reason = 'resigned', finished_at = 5,
            deadline = NULL, alert_at = NULL, warn_at = NULL, redraw_at = NULL
            WHERE tournament_id""",
            (winner, CAROL),
        )
    async with open_club(tmp_path / "new.db") as club:
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart()
        assert await titles(club, GUILD) == [winner]
        assert club.sql("SELECT finished_at FROM tournaments") == [(5,)]
        assert club.sql("SELECT announcement_id FROM tournaments") == [(None,)]
        assert not club.sql("SELECT 1 FROM agenda WHERE task = 'announce'")
        assert not club.sql("SELECT 1 FROM missed_alerts WHERE kind = 'tournament'")
