"""Games in conversations, and calls by direct message."""

import logging
import random

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.chat import places
from storage.messages import Place
from storage.times import DAY, HOUR
from tests.conversations import DM, GROUP, SERVER, conversations
from tests.screen import answer, buttons, labels, pinged, press_pit, private, text
from tests.table import Table


@pytest.mark.parametrize("kind", [DM, GROUP, SERVER])
async def test_buttons_alone_play_whole_games_across_a_restart_and_a_pause(club, kind):
    with conversations(club, kind) as (chat, _):
        table, rng = await club.start(channel=chat, variant="walak-pussa"), random.Random(1)
        assert "Unrated" in text(table.board) and table["deadline"] is None
        await table.press("A")
        await club.restart(down_for=HOUR)
        await club.env.advance_time(2 * DAY)
        await table.press(table.pits()[0])
        assert pinged(table.board) == {club.alice.id}, "the turn has passed to someone who is away"
        while not table["result"]:
            await table.press(rng.choice(table.pits()))
        assert [each.id for each in club.messages(chat) if buttons(each)] == [table.board.id]
        assert " in games." in text(table.board) and "is over" in text(table.board)
        assert answer(await club.bob.click(table.board, label="Review")).ephemeral

        await club.bob.click(table.board, label="Rematch")
        await club.alice.click(club.messages(chat)[-1], label="Accept")
        second = Table(club, 2, club.bob, club.alice)
        await second.both_move()
        await second.choose(club.bob, "Draw")
        await club.alice.click(second.board, label="Accept")
        assert "1 was drawn" in text(second.board)

        third = await club.start(channel=chat)
        await third.both_move()
        await club.env.advance_time(HOUR)
        await third.resign(club.bob)
        assert (
            "**bob** resigned" in text(third.board)
            and sum(map(bool, map(buttons, club.messages(chat)))) == 3
        )
    assert club.sql("SELECT count(*) FROM ratings") == [(0,)]


async def test_no_conversation_sees_anothers_games_but_ones_own_dm_lists_all(club):
    in_server = await club.start()
    with conversations(club, GROUP) as (chat, other):
        table = await club.start(channel=chat, north=club.carol, variant="oware")
        assert "no game going" in private(await club.alice.slash(other, "games"))
        assert "no game going" in private(await club.alice.slash(other, "move", pit="A"))
        for game in (table, in_server):
            assert "There is no game" in private(
                await club.alice.slash(other, "board", game=game.id)
            )
        assert "Oware" not in private(await club.slash(club.alice, "games"))
        listed = private(await club.alice.user.slash("games"))
        assert "Oware against **carol**" in listed and "Kalah against **bob**" in listed
        refused = await club.alice.user.slash("move", pit="A", game=table.id)
        assert "only where it is played" in private(refused)

        notice = answer(await club.alice.slash(other, "privacy"))
        (file,) = answer(await club.alice.click(notice, label="Send me my data")).attachments
        assert b'"oware"' in await file.read()
        for _ in range(2):
            await club.alice.click(notice, label="Erase me")
        assert table["result"] and table["south_id"] < 0


async def test_a_game_with_no_clock_is_set_aside_after_60_idle_days(club):
    with conversations(club, DM) as (chat, _):
        table = await club.start(channel=chat)
        await club.restart(down_for=59 * DAY)
        await table.press("A")
        await club.restart(down_for=59 * DAY)
        assert table["result"] is None
        await club.restart(down_for=2 * DAY)
        await table.press("a", club.bob)
        assert "Set aside" in text(table.board) and table["moves"] == "A"


@pytest.mark.parametrize("command", ["learn", "puzzle", "rules", "help"])
async def test_teaching_works_in_a_conversation(club, command):
    with conversations(club, DM) as (chat, _):
        card = answer(await club.alice.slash(chat, command))
        assert card.ephemeral and buttons(card)


async def test_where_discord_forces_privacy_no_shared_game_starts(club):
    with conversations(club, SERVER, external_apps=False) as (chat, _):
        assert "Use External Apps" in private(await club.alice.slash(chat, "challenge"))
        board = answer(await club.alice.slash(chat, "play", first="me", level=1))
        await press_pit(club.alice, board, "A")
        assert board.ephemeral and "**Computer** sowed" in text(board)
    assert club.sql("SELECT count(*) FROM challenges") == [(0,)]


async def test_a_person_can_be_challenged_from_their_menu(club):
    card = (await club.alice.context_menu(club.channel, "Challenge", club.bob)).response
    await club.alice.click(card, label="Send the challenge")
    (offer,) = club.messages()
    assert pinged(offer) == {club.bob.id} and "Rated" in text(offer)
    with conversations(club, GROUP) as (chat, _):
        card = (await club.alice.context_menu(chat, "Challenge", club.carol)).response
        offer = answer(await club.alice.click(card, label="Send the challenge"))
        assert pinged(offer) == {club.carol.id} and "No clock" in text(offer)


def registered(club):
    sent = [each.json for each in club.env.http_requests if each.method == "PUT"][-1]
    return {each["name"]: (each["integration_types"], each["contexts"]) for each in sent}


async def test_the_registration_and_the_personal_link(club):
    places = registered(club)
    assert places["challenge"] == places["Challenge"] == ([0, 1], [0, 2])
    for name in ("play", "learn", "puzzle", "rules", "help", "games", "settings", "privacy"):
        assert places[name] == ([0, 1], [0, 1, 2])
    for name in ("leaderboard", "tournament", "profile", "server", "void"):
        assert places[name] == ([0], [0])
    links = [each.get("url", "") for each in buttons(await club.ask(club.alice, "help"))]
    assert any(
        "integration_type=1" in link and "scope=applications.commands" in link for link in links
    )


async def test_a_host_without_user_installs_loses_nothing_and_is_told_once(club, caplog):
    club.sql("DELETE FROM meta WHERE key = 'commands'")
    for _ in range(2):
        club.env.inject_error("PUT", "*/commands", status=400, code=50035)
        await club.restart()
    assert registered(club) and club.env.bot.command_ids
    assert "Play in DMs" not in labels(await club.ask(club.alice, "help"))
    warnings = [each.message for each in caplog.records if each.levelno == logging.WARNING]
    assert sum("tick User Install" in each for each in warnings) == 1
    assert (await club.start())["rated"]


async def test_alerts_and_results_come_by_dm_and_a_rematch_goes_back_to_the_server(club):
    await club.slash(club.bob, "settings", dm=True)
    table, inbox = await club.start(), club.bob.user.dm_channel
    await table.press("A")
    await club.env.advance_time(120)
    (alert,) = club.messages(inbox)
    assert "your move" in text(alert) and not club.pings(club.bob)
    await table.press("a")
    await table.resign(club.alice)
    (told,) = club.messages(inbox)
    assert "**alice** resigned" in text(told)
    assert f"<#{club.channel.id}>" in private(await club.bob.user.click(told, label="Rematch"))
    await club.alice.click(club.messages()[-1], label="Accept")
    assert Table(club, 2, club.bob, club.alice)["rated"]


async def test_a_refused_dm_falls_back_to_the_channel_and_is_not_tried_again(club):
    await club.slash(club.bob, "settings", dm=True)
    path = f"/channels/{club.bob.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    table = await club.start()
    for moves in ("A", "aD"):
        await table.play(moves)
        await club.env.advance_time(120)
        assert len(club.pings(club.bob)) == 1
    assert sum(each.path == path for each in club.env.http_requests) == 1
    assert "refused my last direct message" in private(await club.slash(club.bob, "settings"))


@pytest.mark.parametrize("change", ["left the server", "games kept elsewhere"])
async def test_a_rematch_by_dm_goes_only_where_its_maker_could_have_made_it(club, change):
    await club.slash(club.bob, "settings", dm=True)
    await club.win(club.bob, club.alice)
    (told,) = club.messages(club.bob.user.dm_channel)
    if change == "left the server":
        club.guild.remove_member(club.bob)
    else:
        lounge = club.guild.create_text_channel("lounge")
        await club.slash(club.manager, "server", channel=lounge, only_there=True)
    assert answer(await club.bob.user.click(told, label="Rematch")).ephemeral
    assert club.sql("SELECT id FROM challenges") == []


async def test_a_server_without_the_app_is_offered_no_list_of_solvers(club):
    with conversations(club, SERVER) as (chat, _):
        assert "Solvers" not in labels(answer(await club.alice.slash(chat, "puzzle")))


async def test_erasing_a_server_that_removed_the_bot_spares_the_conversations_in_it(club):
    club.sql("INSERT INTO absences VALUES (999, ?, NULL)", club.now)
    with conversations(club, SERVER) as (chat, _):
        table = await club.start(channel=chat)
        await club.env.advance_time(31 * DAY)
        assert club.sql("SELECT guild_id FROM absences") == []
        assert club.sql("SELECT id FROM games") == [(table.id,)]
        await table.press("A")
        assert table["moves"] == "A"


async def test_a_result_that_discord_will_not_let_be_shared_is_given_to_copy(club):
    day = club.now // DAY
    sql = "INSERT INTO puzzle_results VALUES (?, ?, 0, 0, ?, 1, '', 0)"
    club.sql(sql, club.alice.id, day, club.now)
    with conversations(club, SERVER, external_apps=False) as (chat, _):
        done = answer(await club.alice.slash(chat, "puzzle"))
        assert "**alice**" in private(await club.alice.click(done, label="Share result"))


async def test_a_game_goes_on_when_the_app_is_added_to_its_server(club):
    with conversations(club, SERVER) as (chat, other):
        table = await club.start(channel=chat)
        await table.press("A")
    old = table.board.id
    await club.bob.slash(chat, "board")
    assert table.board.id != old and set(table.pits()) == set("abcdef")
    assert "Kalah against **alice**" in private(await club.bob.slash(chat, "games"))
    assert "no game going" in private(await club.bob.slash(other, "board"))
    await club.bob.slash(chat, "move", pit="a")
    await club.alice.click(answer(await club.alice.slash(chat, "resign")), label="Resign")
    await club.bob.slash(chat, "board")
    assert table["moves"] == "Aa" and "**alice** resigned" in text(club.messages(chat)[-1])
    await club.bob.click(table.board, label="Rematch")
    await club.alice.click(club.messages(chat)[-1], label="Accept")
    assert Table(club, 2, club.bob, club.alice).pits()


async def test_a_channel_that_is_hidden_from_the_bot_shuts_no_player_out(club):
    view = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.guild.id, 0, 0, view))
    await club.env.settle()
    here = Place(club.guild.id, club.channel.id, "token")
    assert await places.can_use(club.env.bot, here, club.bob.id) is None
