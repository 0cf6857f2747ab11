"""After each fault of the host's or our own, the game is whole and can be continued."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from bot.chat import painter, replies
from bot.games.rules import challenges
from bot.games.views import position
from storage import messages
from tests.club import until
from tests.screen import alt, pinged, private, text


async def test_a_locked_database_tells_the_player_that_the_move_was_not_made(club):
    table = await club.start()
    async with club.env.bot.ctx.db.write() as tx:
        await tx.fetch("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(club.settings.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert "was not made" in private(await table.press("A"))
        assert "was not made" in private(await club.slash(club.alice, "move", pit="A"))
    assert len(club.messages()) == 1, "no placeholder is left"
    await table.press("B")
    assert table["moves"] == "B"
    club.expected_errors += ["database is locked"]


async def test_a_full_disk_tells_the_player_that_the_move_was_not_made(club, caplog):
    table = await club.start()
    db = club.env.bot.ctx.db
    async with db.write() as tx:
        # A move seldom needs a new page, so each is made to.
        await tx.fetch(
            "CREATE TEMP TRIGGER ballast AFTER UPDATE ON games "
            "BEGIN REPLACE INTO meta VALUES (random(), zeroblob(99999)); END"
        )
        await tx.fetch("PRAGMA max_page_count = 1")
    assert "was not made" in private(await table.press("A"))
    assert "disk is full" in caplog.text and table["moves"] == ""
    async with db.write() as tx:
        await tx.fetch("PRAGMA max_page_count = 99999")
    await table.press("B")
    assert table["moves"] == "B"
    club.expected_errors += ["disk is full"]


async def test_anything_unexpected_gets_an_apology_and_one_traceback(club, monkeypatch, caplog):
    table = await club.start()
    monkeypatch.setattr("bot.games.rules.turns.advance", lambda *_: 1 / 0)
    assert "Sorry" in private(await table.press("A"))
    assert "Sorry" in private(await club.slash(club.alice, "move", pit="A"))
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError] * 2
    assert len(club.env.errors) == 1
    club.expected_errors += ["ZeroDivisionError"]


async def test_when_drawing_is_backed_up_presses_get_stills(club, monkeypatch, caplog):
    monkeypatch.setattr(painter, "STILLS_FROM", 2)
    monkeypatch.setattr(painter, "RUSH_SECONDS", 50)
    tables = [await club.start(club.join(f"p{n}")) for n in range(6)]
    gate, draw = threading.Event(), position.render_move
    held = []

    def draw_when_let(*given, **named):
        held.append(given)
        return gate.wait(60) and draw(*given, **named)

    monkeypatch.setattr(position, "render_move", draw_when_let)
    async with club.together():
        presses = [await tables[0].press("A")]
        await until(lambda: held)
        presses += [await table.press("A") for table in tables[1:]]
        await until(lambda: club.env.bot.painter._waiting == 6)
        gate.set()
    assert all(press.acknowledged for press in presses)
    kinds = [table.board.attachments[0].filename for table in tables]
    assert kinds.count("board.png") >= 3
    assert all("South: A\u00a00, B\u00a05" in alt(table.board) for table in tables)
    assert caplog.text.count("stills stand in for animations") == 1

    await tables[0].play("a")
    assert tables[0].board.attachments[0].filename == "board.png"
    await club.env.advance_time(51)
    await tables[1].play("a")
    assert tables[1].board.attachments[0].filename == "board.gif"


async def test_a_challenge_that_waits_for_the_database_is_acknowledged_and_notifies(
    club, monkeypatch
):
    create = challenges.create

    async def slow(*arguments):
        await asyncio.sleep(0.05)
        return await create(*arguments)

    monkeypatch.setattr(challenges, "create", slow)
    monkeypatch.setattr(replies, "ACKNOWLEDGE_AFTER", 0.01)
    assert (await club.slash(club.alice, "challenge", opponent=club.bob)).followups
    (offer,) = club.messages()
    assert pinged(offer) == {club.bob.id}


async def test_a_job_that_keeps_failing_does_not_hold_up_its_channel(club):
    stuck, other = await club.start(), await club.start(club.carol, club.manager, clock=300)
    await other.both_move()
    club.env.inject_error("*", f"*/{stuck.board.id}", status=503, times=None)
    await club.slash(club.alice, "settings", boards="still")
    await club.env.advance_time(300)
    assert "ran out of time" in text(other.board)


async def test_a_fault_of_the_host_is_not_logged_as_discords(club, monkeypatch, caplog):
    table = await club.start()
    monkeypatch.setattr("bot.games.rules.turns.advance", lambda *_: Path("missing").read_text())
    assert "Sorry" in private(await table.press("A")) and "Discord" not in caplog.text
    club.expected_errors += ["FileNotFoundError"]


async def test_a_clock_starts_again_although_its_board_could_not_be_noted_at_first(club):
    table = await club.start(clock=300)
    owed = "INSERT INTO agenda (task, kind, subject_id, due_at, lane) VALUES (?, 'game', ?, ?, 1)"
    club.sql(owed, messages.SHOW, table.id, club.now + 30)
    # Its deadline is nearer than any other, so the dispatcher looks at the agenda again.
    await club.start(club.carol, club.manager, clock=60)
    async with club.env.bot.ctx.db.write() as tx:
        await tx.fetch("PRAGMA busy_timeout = 1")
    club.sql("UPDATE games SET deadline = NULL WHERE id = ?", table.id)
    with closing(sqlite3.connect(club.settings.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        await club.env.advance_time(31)
    await club.env.advance_time(60)
    assert table["deadline"]
    club.expected_errors += ["database is locked"]
