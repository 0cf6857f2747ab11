"""What players meet after the database has gone back to a backup."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from storage import maintenance, restore
from storage.times import DAY, HOUR, MINUTE
from tests.conversations import DM, conversations
from tests.screen import buttons, custom_id, pinged, private, text

TOLD = "restored from a backup"


def by_the_command(backup, database):
    with restore.staged(backup, database) as draft:
        restore.put_in_place(draft, database)


def by_hand(backup, database):
    for part in database.parent.glob("mancala.db-*"):
        part.unlink()
    shutil.copy(backup, database)


def a_plain_copy(backup, database):
    """As `cp` makes of a stopped bot's database, with nothing in it to say that it is one."""
    with closing(sqlite3.connect(backup)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    by_hand(backup, database)


def on_a_new_disk(backup, database):
    for file in database.parent.glob("mancala.db*"):
        file.unlink()
    a_plain_copy(backup, database)


def back_up(club):
    backup = club.settings.database.with_name("old.bak")
    maintenance.backup(club.settings.database, backup)
    return backup


async def go_back(club, backup, how=by_the_command, down_for=HOUR):
    await club.restart(down_for, lambda: how(backup, club.settings.database))


def told(club, player):
    return [text(each) for each in club.pings(player) if TOLD in text(each)]


@pytest.mark.parametrize("how", [by_hand, a_plain_copy, on_a_new_disk])
async def test_a_copy_that_is_put_in_place_by_hand_is_noticed(club, how):
    backup = back_up(club)
    await club.env.advance_time(5)
    lost = await club.start()
    await go_back(club, backup, how)
    assert (await club.start()).id > lost.id
    assert "was lost" in private(await club.slash(club.alice, "board", game=lost.id))


async def test_no_id_is_used_twice_and_lost_buttons_say_so(club, quick_coaching):
    async def begin_one_of_each():
        game = await club.start()
        offer = await club.ask(club.alice, "challenge", variant="oware")
        cup = await club.ask(club.alice, "tournament", name="Cup")
        study = await club.ask(club.alice, "analyse", moves="CF")
        return [
            (game.board, f"confirm_resign:{game.id}"),
            (offer, custom_id(offer, "Cancel")),
            (cup, custom_id(cup, "Join")),
            (study, custom_id(study, "Back")),
        ]

    backup, used = back_up(club), []
    # The second time, the same backup must not lead to the same ids.
    for _ in range(2):
        await club.env.advance_time(MINUTE)
        used += await begin_one_of_each()
        await go_back(club, backup)
    await begin_one_of_each()
    for message, pressed in used:
        assert "was lost" in private(await club.press_stale(club.alice, message, pressed))
    assert club.sql("SELECT result FROM games") == [(None,)]


@pytest.mark.parametrize("waited", [5, 23 * HOUR])
async def test_a_board_goes_back_and_its_players_are_told_once_and_charged_nothing(club, waited):
    await club.slash(club.bob, "settings", alerts=False)
    table = await club.start(clock=DAY)
    await table.play("CF")
    await club.env.advance_time(waited)
    backup, pits = back_up(club), table.pits()
    await club.env.advance_time(MINUTE)
    await table.press("b")
    lost = buttons(table.board)[1]["custom_id"]
    await go_back(club, backup, down_for=8 * DAY)
    assert table.pits() == pits and TOLD in text(table.board)
    assert table.deadline == table["deadline"] >= club.now + DAY - 5

    await club.restart(down_for=MINUTE)
    await club.env.advance_time(HOUR)
    (to_alice,), (to_bob,) = told(club, club.alice), told(club, club.bob)
    assert "It is your move. Time runs out" in to_bob and "It is your move" not in to_alice
    assert len(club.pings(club.bob)) == 1
    assert TOLD in private(await club.press_stale(club.alice, table.board, lost))

    await table.press("c")
    assert "nothing was played" in private(await club.press_stale(club.alice, table.board, lost))
    await club.env.advance_time(HOUR)
    assert table["moves"] == "CFc" and TOLD not in text(table.board)
    assert len(told(club, club.alice)) == 1 and "your move" in text(club.pings(club.alice)[-1])


async def test_what_ended_since_the_backup_is_on_the_screen_again(club):
    table, practice = await club.start(), await club.play(club.carol)
    offer = await club.ask(club.alice, "challenge", variant="oware")
    cup = await club.ask(club.alice, "tournament", name="Cup")
    backup = back_up(club)
    await club.env.advance_time(5)
    await table.resign(club.bob)
    await practice.press("A")
    await club.bob.click(offer, label="Accept")
    await club.carol.click(cup, label="Join")
    await go_back(club, backup, down_for=10)
    assert table.pits() == list("ABCDEF") and "carol" not in text(cup)
    assert "A" in practice.pits() and TOLD in text(practice.board) and not told(club, club.carol)
    assert sum("Anyone may accept" in text(each) for each in club.messages()) == 1


async def test_the_buttons_of_a_lost_ending_give_no_help_in_the_game_that_runs_again(club):
    table = await club.start()
    await table.play("CFaA")
    backup = back_up(club)
    await table.resign(club.bob)
    ending = [custom_id(table.board, label) for label in ("Review", "Rematch")]
    await go_back(club, backup)
    for pressed in (*ending, f"study_game:{table.id}:4"):
        said = private(await club.press_stale(club.alice, table.board, pressed))
        assert "still being played" in said or "rated game" in said, said


async def test_in_a_conversation_the_next_press_tells_them(club):
    with conversations(club, DM) as (chat, _):
        table = await club.start(channel=chat)
        backup = back_up(club)
        await club.env.advance_time(5)
        await table.press("A")
        await go_back(club, backup)
        await club.env.advance_time(2 * MINUTE)
        refusal = (await table.press("a", club.bob)).followups[0]
        assert "nothing was played" in text(refusal) and TOLD in text(refusal)
        assert table.pits() == list("ABCDEF") and pinged(table.board) == {club.alice.id}
        await table.press("B")
        assert table["moves"] == "B"


async def test_an_ordinary_restart_is_no_restore(club):
    table = await club.start()
    await club.restart(down_for=DAY)
    assert TOLD not in text(table.board) and (await club.start(variant="oware")).id == 2
