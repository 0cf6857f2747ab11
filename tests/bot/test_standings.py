"""How unplayed games and withdrawals count, and what an upgrade leaves as it was announced."""

import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from tests.bot.test_tournament_winners import bar, titles, two_boards, win
from tests.bot.test_tournaments import Night
from tests.club import open_club
from tests.screen import answer, private, text
from tests.test_released_formats import ALICE, BOB, CAROL, V3


@pytest.fixture
def night(club):
    return Night(club)


def rows(said):
    return re.findall(r"`(.)` \*\*(\w+)\*\*[^·]*· (\S+)", said)


def ranks(said):
    return {name: rank for rank, name, _points in rows(said)}


async def test_play_ranks_above_a_forfeit_with_the_same_points(club, night):
    played, missed = await two_boards(night)
    await win(played, played.south)
    await missed.play("A")
    await club.env.advance_time(300)
    order = played.south, missed.south, played.north, missed.north
    assert ranks(night.words()) == {each.name: str(n) for n, each in enumerate(order, 1)}
    assert await titles(club) == [played.south.id]


async def test_buchholz_leaves_out_a_game_that_is_still_running(club, night):
    await night.open(4, rounds=2)
    await night.start()
    for table in night.tables():
        await win(table, table.south)
    top, bottom = night.tables()
    await win(bottom, bottom.south)
    assert sorted(re.findall(r"1 point \((\S+?)[,)]", night.words())) == ["0", "1", "1"]
    assert top.id in [each.id for each in night.tables()]


async def test_games_against_an_early_leaver_do_not_count_in_a_league(club, night):
    await night.open(4, format="league", days=7)
    await night.start()
    (a, d), (b, c) = night.pairs()
    await night.decide(a, d, f"{d.name} wins")
    await night.decide(b, c, "A draw")
    await d.click(night.standings, label="Leave")
    for _ in range(2):
        (pair,) = night.pairs()
        await night.decide(*pair, "A draw" if b in pair else f"{a.name} wins")
    assert rows(night.words()) == [
        *(("1", a.name, "1½"), ("2", b.name, "1"), ("3", c.name, "½"), ("–", d.name, "1"))
    ]
    assert await titles(club) == [a.id] and "do not count" in night.words()
    table = night.words(answer(await club.bob.click(night.standings, label="Cross-table")))
    assert "` 1|  ×  ½  1  –`" in table and "` 4|  1  0  0  ×`" in table


@asynccontextmanager
async def upgraded(tmp_path, script):
    """Open the third release's database, in which `script` has first finished a tournament."""
    path = shutil.copy(V3 / "mancala.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(script)
    async with open_club(tmp_path / "new.db") as club:
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart()
        yield club
        assert not club.env.errors


async def press(club, custom_id):
    return await club.press_stale(club.manager, await club.ask(club.manager, "help"), custom_id)


async def shown(club, number):
    return private(await press(club, f"standings:{number}:0"))


FINISHED = "state = 'finished', closes_at = NULL, finished_at = 1767225900"
# Bob has won game 5 at the board, and Carol wins game 6 by forfeit.
FIRST_ROUND = """DELETE FROM agenda WHERE kind = 'game' AND subject_id = 6;
    UPDATE games SET moves = 'A', mover_id = NULL, result = 'south', reason = 'forfeit',
        finished_at = 1767225900, rated = 0, deadline = NULL WHERE id = 6;"""


async def test_a_swiss_of_the_third_release_keeps_its_shared_title_until_a_void(tmp_path):
    script = f"""{FIRST_ROUND}
        UPDATE tournaments SET {FINISHED}, format = 'swiss', rounds = 1 WHERE id = 1;
        UPDATE entrants SET seed = NULL WHERE tournament_id = 1;
        INSERT INTO winners VALUES (1, {BOB}), (1, {CAROL});"""
    async with upgraded(tmp_path, script) as club:
        assert [rank for rank, *_ in rows(await shown(club, 1))] == ["1", "1", "3", "3"]
        await bar(club, club.bob)
        assert await titles(club) == [CAROL]
        await bar(club, club.bob, "Lift the bar")
        assert await titles(club) == [BOB, CAROL]
        await club.manager.click(await club.ask(club.manager, "void", game=5), label="Void")
        assert await titles(club) == [CAROL]


async def test_a_knockout_of_the_third_release_keeps_a_winner_who_missed_the_final(tmp_path):
    script = f"""{FIRST_ROUND}
        UPDATE tournaments SET {FINISHED}, round = 2 WHERE id = 1;
        INSERT INTO pairings (tournament_id, round, south_id, north_id, ruling, reason, ruled_at)
        VALUES (1, 2, {BOB}, {CAROL}, 'aborted', 'missed', 1767225900);
        INSERT INTO winners VALUES (1, {BOB});"""
    async with upgraded(tmp_path, script) as club:
        assert rows(await shown(club, 1))[0] == ("1", "bob", "🏆")
        await bar(club, club.alice)
        assert await titles(club) == [BOB]
        await press(club, "decide:1:5:north")
        assert await titles(club) == [CAROL]


async def test_a_league_of_the_third_release_keeps_its_order_and_can_be_corrected(tmp_path):
    """Bob beat Alice and left, and his forfeit made Carol the champion."""
    fourth = "(SELECT north_id FROM pairings WHERE id = 4)"
    script = f"""UPDATE tournaments SET {FINISHED}, round = 3 WHERE id = 2;
        UPDATE entrants SET status = 'left' WHERE tournament_id = 2 AND user_id = {BOB};
        UPDATE pairings SET ruling = iif(id = 3, 'south', 'draw'), reason = 'decided', ruled_at = 5
        WHERE tournament_id = 2;
        INSERT INTO pairings (tournament_id, round, south_id, north_id, ruling, reason, ruled_at)
        VALUES (2, 2, {ALICE}, {CAROL}, 'draw', 'decided', 5),
            (2, 2, {fourth}, {BOB}, 'south', 'forfeit', 5),
            (2, 3, {ALICE}, {fourth}, 'south', 'decided', 5),
            (2, 3, {CAROL}, {BOB}, 'south', 'forfeit', 5);
        INSERT INTO winners VALUES (2, {CAROL});"""
    async with upgraded(tmp_path, script) as club:
        said = await shown(club, 2)
        assert rows(said)[0] == ("1", "carol", "2") and "do not count" not in said
        await bar(club, club.carol)
        await bar(club, club.carol, "Lift the bar")
        assert await titles(club) == [CAROL]
        await press(club, "decide:2:5:south")
        assert await titles(club) == [ALICE]
        assert "Won League" in text(await club.ask(club.alice, "profile"))
