"""Who wins a tournament, and how that is announced, stored and corrected."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from storage import winners
from storage.times import DAY
from tests.bot.test_tournaments import Night
from tests.club import open_club, pinged, private, text
from tests.test_released_formats import BOB, CAROL, GUILD, V1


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
    (only,) = (m for m in club.messages() if "**Cup**" in text(m) and " with " in text(m))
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
    assert await titles(club) == [] and text(night.standings).count("never moved") == 4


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
