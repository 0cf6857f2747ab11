"""What each release stored opens whole, and its games play on. `data/v*` are never regenerated."""

import inspect
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import features
from bot.audit import audit
from bot.chat.tree import BUTTONS
from bot.context import Caller, Context
from bot.games.rules import challenges, finding, lists, moves
from bot.rankings.rules import leaderboards
from bot.schedule.dispatcher import JOBS
from bot.tournaments.rules import entries
from engine.records import RESULTS, list_games, load_record
from storage import blocks, copies, maintenance, people, schema, servers
from storage.database import Database
from storage.messages import Place
from storage.times import DAY
from tests.bot.test_duel import enter
from tests.club import open_club
from tests.screen import private, text
from tests.systems import is_private
from tests.table import Table

V1, V2, V3, V4 = (Path(__file__).parent / "data" / f"v{number}" for number in range(1, 5))
GUILD, ALICE, BOB, CAROL = (1456074443980800000 + n for n in (25, 28, 29, 30))
NOW = 1_767_225_600


def test_a_record_from_the_first_release():
    record = load_record(V1 / "game.txt")
    assert (str(record.game.rules), len(record.game.moves)) == ("walak-pussa:rounds=3", 23)
    assert record.game.is_over and (record.result, record.tags["South"]) == ("1-0", "alice")


async def test_a_database_from_the_first_release_opens_whole_and_plays_on(tmp_path):
    ctx = Context(Database(Path(shutil.copy(V1 / "mancala.db", tmp_path)), lambda: NOW))
    bob = Caller(BOB, "bob", GUILD, Place(GUILD, 1), can_see=lambda _place: True)
    await ctx.db.open()
    try:
        async with ctx.db.write() as tx:
            found = await audit(tx)
        assert (found.games, found.ratings, found.problems) == (6, 6, [])
        table = await leaderboards.page(ctx, bob, "kalah", "all", 0)
        assert [(r.user_id, round(r.rating.rating)) for r in table.page.rows] == [
            (BOB, 1662),
            (ALICE, 1338),
        ]
        async with ctx.db.read() as tx:
            assert (await people.preferences(tx, CAROL)).language == "ja"
            assert (await servers.get(tx, GUILD)).clock == 3 * 86400
        assert (await entries.details(ctx, bob, 1)).active == [ALICE, BOB, CAROL]
        assert (await finding.details(ctx, bob, 5)).game.level == 1
        assert (await challenges.accept(ctx, bob, 5)).game.rules == "oware"
        assert (await moves.play(ctx, bob, 4, 3, "a")).game.moves == "CFba"
    finally:
        await ctx.db.close()


def in_use(release, path):
    """The fixtures are backups. The database that an upgrade meets keeps a log."""
    with closing(sqlite3.connect(shutil.copy(release / "mancala.db", path))) as db:
        db.execute("PRAGMA journal_mode = WAL")
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump()), db.execute("PRAGMA user_version").fetchone()


def test_a_database_is_copied_before_it_is_migrated(tmp_path):
    path = Path(shutil.copy(V1 / "mancala.db", tmp_path))
    before = dump(path)
    schema.migrate(path)
    assert dump(tmp_path / "mancala.db.schema-1.bak") == before != dump(path)
    assert maintenance.damage(path) == []


def test_an_upgrade_shuts_other_users_out_of_the_database_once(tmp_path):
    path = Path(shutil.copyfile(V3 / "mancala.db", tmp_path / "mancala.db"))
    path.chmod(0o644)
    schema.migrate(path)
    assert is_private(path)
    # The host may let a group read it again.
    path.chmod(0o640)
    mode = path.stat().st_mode
    schema.migrate(path)
    assert path.stat().st_mode == mode


KILLED_HALFWAY = """
import os, pathlib, sqlite3, sys
from storage import schema

def connect(*arguments, real=sqlite3.connect, **options):
    connection = real(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda sql: sys.argv[2] in sql and os._exit(9))
    return connection

sqlite3.connect = connect
schema.migrate(pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize("at", ["CREATE TABLE agenda", "DROP TABLE tournaments", "byes_by_player"])
def test_a_migration_that_is_killed_leaves_the_old_database_whole(tmp_path, at):
    path = in_use(V1, tmp_path / "mancala.db")
    before = dump(path)
    command = [sys.executable, "-c", KILLED_HALFWAY, path, at]
    assert subprocess.run(command, cwd=V1.parents[2]).returncode == 9
    assert dump(path) == before
    schema.migrate(path)
    assert dump(path)[1] == (len(schema.migrations()),)


async def test_what_the_first_release_had_running_carries_on(tmp_path):
    """In a server with the same ids, where none of its messages are left."""
    path = in_use(V1, tmp_path / "old.db")
    async with open_club(tmp_path / "new.db") as club:
        assert (club.guild.id, club.alice.id) == (GUILD, ALICE)
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart()
        assert club.sql("SELECT guild_id FROM absences") == []
        table = Table(club, 4, club.alice, club.bob)
        await club.slash(club.bob, "board", game=4)
        await club.press_stale(club.bob, table.board, "pit:4:3:a")
        assert table["moves"] == "CFba" and table["deadline"]
        await club.press_stale(club.bob, table.board, "accept:5")
        assert club.sql("SELECT rules FROM games WHERE id = 7") == [("oware",)]
        ((south,),) = club.sql("SELECT south_id FROM games WHERE id = 6")
        (player,) = (each for each in (club.alice, club.bob, club.carol) if each.id == south)
        await club.slash(player, "board", game=6)
        await club.press_stale(player, Table(club, 6, player, player).board, "confirm_resign:6")
        assert club.sql("SELECT state, round FROM tournaments") == [("running", 2)]
        assert not club.env.errors


def migrated(tmp_path, change, query):
    path = Path(shutil.copy(V1 / "mancala.db", tmp_path))
    with closing(sqlite3.connect(path)) as db:
        db.executescript(change)
    schema.migrate(path)
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def test_a_clock_that_the_first_release_ran_without_a_board_waits_for_one(tmp_path):
    lost = "UPDATE games SET message_id = NULL WHERE id = 4"
    owed = "SELECT deadline FROM games JOIN agenda ON subject_id = games.id WHERE task = 'show'"
    assert migrated(tmp_path, lost, f"{owed} AND kind = 'game'") == [(None,)]


@pytest.mark.parametrize(("alert_at", "stands"), [("NULL", True), (NOW, False)])
def test_an_alert_of_the_first_release_is_neither_repeated_nor_lost(tmp_path, alert_at, stands):
    called = f"""INSERT INTO alerts VALUES (4, {BOB}, 1, 2);
        UPDATE games SET alert_at = {alert_at} WHERE id IN (4, 6)"""
    current = "SELECT alerts.revision = games.revision FROM alerts JOIN games ON id = game_id"
    assert migrated(tmp_path, called, current) == [(stands,), (stands,)]


# On a board or its menus, on an open challenge, and on a tournament's standings.
OF_RUNNING_GAMES = """
    pit move more text why why_step rules refresh offer answer resign confirm_resign dismiss watch
    hint confirm_hint undo confirm_undo next_game accept first_move take decline cancel meanwhile
    join leave confirm_leave start confirm_start ready stop_waiting standings rounds cross_table
    manage
"""


@pytest.mark.parametrize("release", [V3, V4], ids=["v3", "v4"])
def test_the_buttons_of_running_games_keep_their_values(release):
    lines = (line.split(":") for line in (release / "buttons.txt").read_text().splitlines())
    released = {action: values for action, *values in lines}
    for action in OF_RUNNING_GAMES.split():
        assert list(inspect.signature(BUTTONS[action]).parameters)[1:] == released[action]


@pytest.mark.parametrize("release", [V2, V3, V4], ids=["v2", "v3", "v4"])
def test_commands_keep_their_options_and_values(release):
    current = {
        each.name: {p.display_name: p for p in each.parameters} for each in features.COMMANDS
    }
    for command, options in json.loads((release / "commands.json").read_text()).items():
        assert {p for p in current[command] if current[command][p].required} <= set(options)
        for name, (kind, values) in options.items():
            option = current[command][name]
            assert option.type.name == kind
            # What is only suggested takes any value, and `test_front_door.py` tries the old ones.
            assert option.autocomplete or {c.value for c in option.choices} >= set(values)


def test_a_record_from_the_second_release():
    record = load_record(V2 / "game.txt")
    game = record.game
    assert game.is_over and str(game.rules) == "walak-pussa" and game.start != game.rules.start
    assert record.result == RESULTS[game.outcome.winner] and record.tags["South"] == "alice"


async def test_a_database_from_the_second_release_opens_whole_and_plays_on(tmp_path):
    ctx = Context(Database(Path(shutil.copy(V2 / "mancala.db", tmp_path)), lambda: NOW + 300))
    await ctx.db.open()
    try:
        async with ctx.db.write() as tx:
            found = await audit(tx)
            guild_id, *players = (await tx.fetch("SELECT guild_id, south_id, north_id FROM games"))[
                0
            ]
        alice, bob = (
            Caller(each, "", guild_id, Place(guild_id, 1), can_see=lambda _place: True)
            for each in players
        )
        assert (found.games, found.problems) == (6, [])
        live = await finding.details(ctx, bob, 2)
        assert (live.game.increment, live.game.moves, live.game.offer) == (5, "A", "draw")
        assert (await moves.play(ctx, bob, 2, 1, "a")).game.moves == "Aa"
        waiting = await lists.overview(ctx, alice)
        assert [line.split("**")[1] for _, line in waiting.sections] == ["Cup", "Weekly"]
        assert (await challenges.accept(ctx, bob, waiting.challenges[0].challenge.id)).game.fair
        async with ctx.db.read() as tx:
            assert (await servers.get(tx, guild_id)).timezone == "Asia/Tokyo"
            assert await blocks.blocked_by(tx, bob.id)
    finally:
        await ctx.db.close()


@pytest.mark.parametrize("pause", [None, "unshown", "outage", "refused", "hidden", "unalerted"])
async def test_what_the_second_release_had_running_carries_on(tmp_path, pause):
    """Its agenda is done, and each kind of paused clock starts with the game's next board."""
    path = in_use(V2, tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        if pause:
            sql = "UPDATE clocks SET deadline = NULL, pause = ?, paused_at = ? WHERE game_id = 2"
            db.execute(sql, (pause, NOW))
        ((left, guild_id),) = db.execute(
            "SELECT mover_left, guild_id FROM clocks WHERE game_id = 2"
        )
    async with open_club(tmp_path / "new.db") as club:
        assert club.guild.id == guild_id
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart(down_for=3600)
        assert {task for (task,) in club.sql("SELECT task FROM agenda")} <= set(JOBS)
        table = Table(club, 2, club.alice, club.bob)
        await club.slash(club.bob, "board", game=2)
        assert club.now < table.deadline <= club.now + left
        await club.press_stale(club.bob, table.board, "pit:2:1:a")
        await club.env.advance_time(3600)
        assert "**alice** ran out of time" in text(table.board)
        assert not club.env.errors


@pytest.mark.parametrize(
    ("release", "pressed"), [(V1, "pit:4:3:a"), (V2, "pit:2:1:a"), (V3, "pit:4:2:A")]
)
async def test_a_backup_of_each_release_is_known_for_one_and_plays_on(tmp_path, release, pressed):
    path = Path(shutil.copy(release / "mancala.db", tmp_path / "old.db"))
    async with open_club(tmp_path / "new.db") as club:
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart(down_for=3600)
        table = Table(club, int(pressed.split(":")[1]), club.alice, club.bob)
        await club.slash(table.mover, "board", game=table.id)
        assert table["status"] == "restored"
        await club.press_stale(table.mover, table.board, pressed)
        assert table["moves"].endswith(pressed[-1])
        assert "was lost" in private(await club.press_stale(club.bob, table.board, "resign:8"))


def test_a_file_of_several_games_from_the_third_release():
    match, togyz, cup = (each.read() for each in list_games((V3 / "games.txt").read_bytes()))
    assert match.game.is_over and match.result == RESULTS[match.game.outcome.winner]
    assert (str(togyz.game.rules), len(togyz.game.moves)) == ("togyzkumalak", 6)
    assert (cup.tags["Event"], cup.tags["Round"], cup.result) == ("Cup", "1", "1-0")


async def test_a_database_from_the_third_release_opens_whole_and_plays_on(tmp_path):
    path = in_use(V3, tmp_path / "old.db")
    copies.note_write(path, NOW)
    async with open_club(tmp_path / "new.db") as club:
        alice, bob, carol = club.alice, club.bob, club.carol
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart(down_for=3600)
        async with club.env.bot.ctx.db.write() as tx:
            found = await audit(tx)
        assert (found.games, found.problems) == (7, [])
        assert {task for (task,) in club.sql("SELECT task FROM agenda")} <= set(JOBS)

        async def board(player, number):
            await club.slash(player, "board", game=number)
            return Table(club, number, player, player).board

        async def press(player, pressed):
            return await club.press_stale(player, await club.ask(player, "help"), pressed)

        await club.press_stale(alice, togyz := await board(alice, 4), "pit:4:2:A")
        ((played, times),) = club.sql("SELECT moves, move_times FROM games WHERE id = 4")
        assert played == "GiA" and times.startswith("7,7,") and "**carol** to move" in text(togyz)

        assert "Match, game 2 of 3" in text(await board(alice, 2))
        assert "**carol** · " in text(await enter(club, carol))

        await press(bob, "accept:4")
        assert club.sql("SELECT rules, moves, mover_id FROM games WHERE rules = 'oware'") == [
            ("oware", "C", bob.id)
        ]

        await club.press_stale(carol, await board(carol, 6), "confirm_resign:6")
        assert club.sql("SELECT state, round FROM tournaments WHERE id = 1") == [("running", 2)]

        for player in (alice, bob, carol, club.manager):
            await press(player, "ready:2")
        assert club.sql("SELECT clock FROM games WHERE tournament_id = 2") == [(900,), (900,)]
        assert not club.env.errors


async def test_a_database_from_the_fourth_release_opens_whole_and_plays_on(tmp_path):
    path = in_use(V4, tmp_path / "old.db")
    copies.note_write(path, NOW)
    async with open_club(tmp_path / "new.db") as club:
        club.settings = club.settings.model_copy(update={"database": path})
        await club.restart(down_for=DAY)
        async with club.env.bot.ctx.db.write() as tx:
            checked = await audit(tx)
        assert (checked.games, checked.problems) == (4, [])
        assert {task for (task,) in club.sql("SELECT task FROM agenda")} <= set(JOBS)
        assert club.sql("SELECT count(*) FROM erased") == [(1,)]

        table = Table(club, 1, club.alice, club.bob)
        await club.slash(club.bob, "board", game=table.id)
        assert (table["clock"], table.pits()) == (None, list("abcdef"))
        await table.press("d")
        assert table["moves"] == "Ad"
