"""After each fault of Discord's, the game is whole and can be continued."""

import asyncio
from unittest import mock

import discord
import pytest
from simcord.http.client import FakeWebhookAdapter

from bot.chat import replies
from bot.games.rules import timeouts, turns
from tests.club import until
from tests.games import random_game
from tests.screen import alt, answer, custom_id, labels, pinged, text

DISCORD_ERRORS = [
    *((404, code) for code in (10003, 10008, 10062, 10015)),
    (401, 50027),
    *((400, code) for code in (40060, 30046, 50083, 160006, 50278)),
    *((403, code) for code in (50001, 50013, 50007, 160005)),
    (429, 0),
    (500, 0),
    (503, 0),
]
AFTER_A = "South: A\u00a00, B\u00a05"


def live_boards(club):
    return [message for message in club.messages() if "More" in labels(message)]


@pytest.mark.parametrize(("status", "code"), DISCORD_ERRORS)
async def test_discord_failing_after_the_commit(club, status, code):
    table = await club.start()
    board, stale = table.board, custom_id(table.board, "B")
    for path in ("/interactions/*", "/webhooks/*", "/channels/*"):
        club.env.inject_error("*", path, status=status, code=code, times=None)
    before = len(club.env.http_requests)
    await table.press("A")
    assert table["moves"] == "A" and AFTER_A not in alt(board)
    assert len(club.env.http_requests) - before < 20, "a refusal is not retried in a loop"

    club.env.backend.faults.clear()
    await club.press_stale(club.alice, board, stale)
    assert AFTER_A in alt(table.board)

    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await club.slash(club.bob, "move", pit="a")
    assert "sowed a" in text(table.board) and len(live_boards(club)) == 1


@pytest.mark.parametrize(("status", "most_tries"), [(503, 70), (403, 8)])
async def test_an_outage_is_retried_soon_and_a_refusal_rarely(club, status, most_tries):
    table = await club.start()
    for path in ("/interactions/*", "/webhooks/*", "/channels/*"):
        club.env.inject_error("*", path, status=status, times=None)
    await table.press("A")
    before = len(club.env.http_requests)
    await club.env.advance_time(3600)
    edits = [each for each in club.env.http_requests[before:] if each.method == "PATCH"]
    assert most_tries // 2 < len(edits) <= most_tries and table["deadline"] is None
    club.env.backend.faults.clear()
    await club.env.advance_time(60 if status == 503 else 3600)
    assert AFTER_A in alt(table.board) and table["deadline"]


async def test_a_board_that_cannot_be_edited_is_posted_anew(club):
    table = await club.start()
    old = table.board.id
    club.env.inject_error("PATCH", "*", status=400, code=30046, times=None)
    await table.press("A")
    assert [message.id for message in live_boards(club)] == [table.board.id] != [old]
    assert AFTER_A in alt(table.board)


async def test_an_edit_that_fails_for_a_while_posts_no_second_board(club):
    table = await club.start()
    board = table.board
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await table.press("A")
    assert [message.id for message in live_boards(club)] == [board.id]
    club.env.backend.faults.clear()
    await club.env.advance_time(60)
    assert table.board.id == board.id and AFTER_A in alt(board)


async def test_a_slow_edit_never_leaves_an_older_position_showing(club, monkeypatch):
    table = await club.start()
    gate, edit, waiting = asyncio.Event(), replies.edit, []

    async def first_is_slow(press, *rest):
        if not waiting:
            waiting.append(press)
            await gate.wait()
        return await edit(press, *rest)

    monkeypatch.setattr(replies, "edit", first_is_slow)
    async with club.together():
        await table.press("A")
        await until(lambda: waiting)
        await club.press_stale(club.bob, table.board, f"pit:{table.id}:1:a")
        await until(lambda: table["moves"] == "Aa")
        gate.set()
    assert "sowed a" in text(table.board)


@pytest.mark.parametrize("order", ["move", "resign", "flag"])
async def test_a_final_move_a_resignation_and_a_timeout_give_one_result(club, order):
    *_, before, end = random_game("kalah", 1)
    table = await club.start()
    await table.jump_to(before)
    mover = table.mover
    asked = answer(await table.choose(mover, "Resign"))
    # In its last second, a game can be ended by any of the three.
    club.sql("UPDATE games SET deadline = ?", club.now)

    async def flag():
        with club.env._bot_scope():
            await timeouts.end(club.env.bot.ctx, table.id, "up")

    # Read now, since the first of the three may take these buttons away.
    board = table.board
    pit, resign = custom_id(board, f"{end.moves[-1]} · "), custom_id(asked, "Resign")
    racers = {
        "move": lambda: club.press_stale(mover, board, pit),
        "resign": lambda: club.press_stale(mover, asked, resign),
        "flag": flag,
    }
    async with club.together():
        for name in sorted(racers, key=lambda name: name != order):
            await racers[name]()
            # The first has committed, but has not been shown, when the others arrive.
            await until(lambda: table["result"])
    loses = ("north", "south")[before.turn]
    assert (table["result"], table["reason"]) == {
        "move": (turns.win_for(end.outcome.winner), end.outcome.reason),
        "resign": (loses, "resigned"),
        "flag": (loses, "timeout"),
    }[order]
    assert table["revision"] == len(before.moves) + 1
    assert club.sql("SELECT count(*) FROM rating_changes") == [(2,)]
    assert club.sql("SELECT wins + draws + losses FROM ratings") == [(1,), (1,)]
    assert not table.pits()


async def test_a_deleted_board_comes_back(club):
    table = await club.start()
    await club.manager.delete(table.board)
    await club.slash(club.alice, "move", pit="A")
    await club.env.advance_time(22 * 3600)
    await club.manager.delete(table.board)
    await club.env.advance_time(2 * 3600)
    assert table.pits() and table["deadline"] == club.now + 86400, "nobody loses to a lost board"
    assert [each.id for each in club.pings(club.bob)] == [table.board.id]


@pytest.mark.parametrize("threads", [False, True])
async def test_a_game_outlives_its_channel_or_thread(club, threads):
    await club.slash(club.manager, "server", threads=threads)
    table = await club.start(channel=club.guild.create_text_channel("doomed"))
    await table.press("A")
    club.env.backend.delete_channel(table["channel_id"])
    await club.env.advance_time(3600)
    await club.slash(club.bob, "board")
    await table.press("a")
    assert table["moves"] == "Aa" and table["channel_id"] == club.channel.id


async def test_a_lost_permission_is_named_and_play_goes_on(club):
    table = await club.start()
    club.deny("send_messages", "attach_files")
    await club.env.advance_time(3600)
    pressed = await table.press("A")
    assert "**Send Messages**, **Attach Files**" in text(pressed.followups[0])
    assert AFTER_A in alt(table.board)


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_refused_picture_gives_way_to_words_and_is_logged(club, caplog, status, code):
    table = await club.start()
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await table.press("A")
    assert AFTER_A in text(table.board)
    assert "picture refused" in caplog.text and str(code) in caplog.text


async def test_a_player_who_leaves_keeps_their_name_and_loses_on_time(club):
    table = await club.start()
    await table.play("AaD")
    club.guild.remove_member(club.bob)
    await club.env.advance_time(86400)
    assert "**bob** ran out of time" in text(table.board)


async def test_the_bot_is_removed_and_added_again(club):
    table = await club.start()
    await table.press("A")
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(3600)
    guild = club.rejoin()
    channel, bob = guild.create_text_channel("again"), guild.add_member(club.bob.user)
    await bob.slash(channel, "move", pit="a")
    assert table["moves"] == "Aa"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("```**a_b~~||", r"\`\`\`\*\*a\_b\~\~\|\|"),
        ("@everyone", "@\u200beveryone"),
        ("<@&123>", "\\<@\u200b&123\\>"),
        ("# [a](http://b.c)\\", r"\# \[a\](http\://b.c)\\"),
        ("\u202ecba {0} '; --", "cba {0} '; --"),
    ],
)
async def test_names_stay_text(club, name, shown):
    player = club.join(name)
    table = await club.start(north=player)
    await table.both_move()
    await table.resign(player)
    await club.slash(player, "challenge")
    await club.slash(player, "leaderboard")
    for message in club.messages():
        assert f"**{shown}**" in text(message) and pinged(message) <= {club.alice.id}


async def test_clocks_stand_still_while_the_bot_is_out_of_the_server(club):
    table = await club.start(clock=300)
    await table.play("Aa")
    club.close_dms(club.alice, club.bob)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.advance_time(86400)
    guild = club.rejoin()
    guild.add_member(club.alice.user)
    await guild.add_member(club.bob.user).slash(guild.create_text_channel("again"), "board")
    assert table["result"] is None
    assert f"<t:{club.now + 300}:R>" in text(table.board)


async def test_where_files_are_refused_the_board_comes_as_text(club):
    table = await club.start()
    await club.manager.delete(table.board)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await club.slash(club.alice, "settings", boards="still")
    assert "South: A\u00a04" in text(table.board) and table.pits()


async def test_suggestions_that_discord_does_not_take_are_no_error(club, caplog):
    with club.outage("api"):
        assert await club.alice.autocomplete(club.channel, "move", "pit", "") == []
    assert "suggestions not delivered" in caplog.text


@pytest.mark.parametrize("command", ["profile", "play"])
async def test_an_acknowledgement_whose_answer_is_lost_leaves_nobody_waiting(club, command):
    defer = discord.InteractionResponse.defer

    async def unanswered(response, **how):
        await defer(response, **how)
        response._response_type = None
        raise TimeoutError

    with mock.patch.object(discord.InteractionResponse, "defer", unanswered):
        options = {"first": "me"} if command == "play" else {}
        result = await club.slash(club.alice, command, **options)
    assert [each.id for each in club.messages()] == [result.response.id]
    assert "alice" in text(result.response)


async def test_an_edit_that_lands_after_it_was_given_up_on_is_put_right(club, monkeypatch):
    # The simulator cannot move its clock while the acknowledgement waits behind the edit.
    monkeypatch.setattr(replies, "ACKNOWLEDGE_AFTER", 10)
    table = await club.start()
    request, held = FakeWebhookAdapter.request, []

    async def first_edit_is_late(adapter, route, *rest, **named):
        if not held:
            held.append(route)
            await asyncio.sleep(40)
        return await request(adapter, route, *rest, **named)

    with mock.patch.object(FakeWebhookAdapter, "request", first_edit_is_late):
        async with club.together():
            await table.press("A")
            await until(lambda: held)
        await club.env.advance_time(20)
        await table.press("a")
        await club.env.advance_time(30)
    assert "sowed a" in text(table.board)


async def test_a_private_answer_whose_placeholder_failed_does_not_replace_the_board(club):
    table = await club.play()
    club.env.inject_error("POST", "/interactions/*", status=503, times=1)
    assert "Show the hint" in labels(answer(await table.choose(club.alice, "Hint")))
    assert table.pits()


async def test_a_move_whose_maker_never_gets_to_show_it_is_shown_from_the_agenda(club, monkeypatch):
    table = await club.start()
    with monkeypatch.context() as patch:
        patch.setattr("bot.games.commands.boards.show_pressed", lambda *_: asyncio.sleep(0))
        await table.press("A")
    assert table["moves"] == "A" and "sowed A" not in text(table.board)
    await club.env.advance_time(61)
    assert "sowed A" in text(table.board)
