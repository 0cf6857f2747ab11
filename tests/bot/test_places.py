"""Where a board lives, who can see it there, and what the bot can do there."""

import sqlite3
from contextlib import closing

import pytest

from bot.club.rules import membership
from storage.times import DAY, HOUR
from tests.club import Table, answer, custom_id, labels, pinged, press_pit, private, text


def boards(club, channel=None):
    return [message for message in club.messages(channel) if "Resign" in labels(message)]


@pytest.fixture
def backroom(club):
    """A channel that Bob cannot see."""
    channel = club.guild.create_text_channel("backroom")
    club.deny("view_channel", to=club.bob, channel=channel)
    return channel


async def test_a_board_moves_only_to_where_both_can_see_it(club, backroom):
    table = await club.start()
    shared = table.board
    own = answer(await club.alice.slash(backroom, "move", pit="C"))
    assert own.ephemeral and not club.messages(backroom)
    assert table.board.id == shared.id and "sowed C" in text(shared)
    await press_pit(club.alice, own, "A")
    assert "**bob** to move" in text(own) and "**bob** to move" in text(shared)
    await table.press("a")
    await club.alice.click(own, label="Refresh")
    assert "**alice** to move" in text(own)
    assert answer(await club.alice.slash(backroom, "board")).ephemeral

    lounge = club.guild.create_text_channel("lounge")
    await club.alice.slash(lounge, "board")
    assert [each.id for each in boards(club, lounge)] == [table.board.id] and not boards(club)


async def test_a_player_who_is_shut_out_of_the_channel_does_not_lose_on_time(club):
    table = await club.start(clock=300)
    await table.play("AaD")
    club.deny("view_channel", to=club.bob)
    await club.env.advance_time(HOUR)
    assert "cannot see the board" in text(table.board) and table["result"] is None
    own = await club.bob.slash(club.guild.create_text_channel("lounge"), "games")
    assert "cannot see the board" in private(own)
    await club.env.advance_time(7 * DAY)
    assert "Ended unrated" in text(table.board) and not table["rated"]


@pytest.mark.parametrize("comes_back", [True, False])
async def test_an_outage_and_then_a_refusal_end_in_play_or_unrated(club, comes_back):
    table = await club.start(clock=60)
    await table.play("Aa")
    with club.outage("api"):
        await table.press("D")
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.env.advance_time(DAY)
    assert "cannot show the board" in private(await club.slash(club.alice, "games"))
    assert "While you were away" not in private(await club.slash(club.alice, "games"))
    if comes_back:
        club.env.backend.faults.clear()
        await club.env.advance_time(6 * HOUR + 60)
        assert "**bob** ran out of time" in text(table.board)
    else:
        await club.env.advance_time(7 * DAY)
        assert "Ended unrated" in private(await club.slash(club.bob, "games"))
        assert club.sql("SELECT task FROM agenda WHERE kind = 'game'") == []


async def test_an_alert_that_cannot_be_sent_stops_the_clock_until_it_is(club):
    table = await club.start(clock=60)
    await table.play("AaD")
    club.env.inject_error("POST", "/channels/*/messages", status=429, times=None)
    await club.env.advance_time(200)
    assert table["result"] is None
    club.env.backend.faults.clear()
    while not club.pings(club.bob):
        await club.env.advance_time(1)
    assert f"<t:{club.now + 60}:R>" in text(table.board)


async def test_a_repeated_play_leaves_one_board_in_one_thread(club):
    await club.slash(club.manager, "server", threads=True)
    await club.play()
    table = await club.play()
    everywhere = [
        each for place in (club.channel, *club.channel.threads) for each in boards(club, place)
    ]
    assert [each.id for each in everywhere] == [table.board.id] and len(club.channel.threads) == 1


@pytest.fixture(params=["server without the bot", "private thread"])
async def token_home(club, request):
    """A channel in which every request of the bot's own is refused."""
    if request.param == "private thread":
        thread = club.env.backend.create_thread(club.channel.id, "secret", club.alice.id, type=12)
        club.env.backend.add_thread_member(thread.id, club.bob.id)
        club.deny("manage_threads")
        (channel,) = club.channel.threads
        await club.env.settle()
    else:
        channel, state = club.channel, club.env.bot._connection
        state._remove_guild(state._get_guild(club.guild.id))
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    return channel


async def test_a_home_reached_by_token_calls_with_its_board_and_says_so_once(club, token_home):
    offered = await club.alice.slash(token_home, "challenge", opponent=club.bob, first="me")
    assert "to bring all alerts back" in private(offered)
    await club.bob.click(offered.response, custom_id=custom_id(offered.response, "Accept"))
    table = Table(club, 1, club.alice, club.bob)
    assert pinged(table.board) == {club.alice.id}
    assert not [each for each in (await table.press("A")).followups if each.ephemeral]
    await club.env.advance_time(120)
    assert [each.id for each in club.messages(token_home)] == [table.board.id]
    assert pinged(table.board) == {club.bob.id} and table["deadline"]
    await table.play("aD")
    await club.env.advance_time(DAY)
    assert "ran out of time" in text((await table.press("b")).followups[-1])
    assert not [each for each in club.env.http_requests if each.path.startswith("/channels")]


async def test_a_restart_that_loses_the_token_pauses_the_clock(club, token_home):
    table = await club.start(channel=token_home, clock=300)
    await table.play("AaD")
    club.env.bot.tokens._kept.clear()
    await club.env.advance_time(HOUR)
    assert table["pause"] == "unalerted"
    await club.alice.slash(token_home, "board")
    assert pinged(table.board) == {club.bob.id} and table["deadline"] == club.now + 300


async def test_a_server_with_only_the_commands_is_not_erased_while_in_use(club):
    table = await club.play()
    state = club.env.bot._connection
    state._remove_guild(state._get_guild(club.guild.id))
    await club.slash(club.alice, "board")
    await club.restart(down_for=60 * DAY, meanwhile=lambda: club.env.backend.guilds.clear())
    assert table["result"] is None
    await club.restart(down_for=310 * DAY)
    assert club.sql("SELECT count(*) FROM games") == [(0,)]


async def test_an_old_board_that_could_not_be_deleted_goes_once_it_can(club):
    table, lounge = await club.start(), club.guild.create_text_channel("lounge")
    club.deny("view_channel")
    await club.alice.slash(lounge, "board")
    await club.env.advance_time(HOUR)
    assert boards(club) and boards(club, lounge)
    club.deny()
    await club.env.advance_time(HOUR)
    assert not boards(club) and [each.id for each in boards(club, lounge)] == [table.board.id]


async def test_a_board_that_moves_while_the_database_is_locked_is_still_the_only_one(club):
    table = await club.start()
    async with club.env.bot.ctx.db.write() as tx:
        await tx.fetch("PRAGMA busy_timeout = 1")
    await club.env.settle()
    with closing(sqlite3.connect(club.settings.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        moved = answer(await club.slash(club.alice, "board"))
    await club.env.advance_time(30)
    assert [each.id for each in boards(club)] == [table.board.id] == [moved.id]


async def test_a_player_who_is_let_back_in_is_called_and_has_their_time(club):
    table = await club.start(clock=60)
    await table.play("AaD")
    club.deny("view_channel", to=club.bob)
    await club.env.advance_time(55)
    club.deny(to=club.bob)
    await club.env.advance_time(59)
    assert table["result"] is None and len(club.pings(club.bob)) == 1
    await club.env.advance_time(1)
    assert table["reason"] == "timeout"


async def test_a_challenge_that_expires_while_its_channel_is_closed_says_so_later(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, clock=60)
    club.deny("view_channel")
    await club.env.advance_time(HOUR)
    assert "Accept" in labels(offer)
    club.deny()
    await club.env.settle()
    assert "Accept" not in labels(offer)


async def test_nobody_can_whisk_the_board_away_while_a_quick_clock_runs(club):
    table, lounge = await club.start(clock=300), club.guild.create_text_channel("lounge")
    shared = table.board.id
    assert answer(await club.alice.slash(lounge, "move", pit="A")).ephemeral
    assert answer(await club.slash(club.alice, "board")).ephemeral, "Bob may be about to press"
    assert [each.id for each in boards(club)] == [shared] and table["moves"] == "A"
    await club.slash(club.bob, "board")
    assert [each.id for each in boards(club)] == [table.board.id] != [shared]

    club.deny("view_channel", to=club.bob)
    await club.env.advance_time(HOUR)
    await club.alice.slash(lounge, "board")
    assert boards(club, lounge) and table["deadline"], "a paused game can be rescued"


async def test_a_board_never_moves_into_a_private_thread(club):
    """Its maker could leave it to stop their own clock, or put the opponent out."""
    table = await club.start()
    thread = club.env.backend.create_thread(club.channel.id, "secret", club.alice.id, type=12)
    for member in (club.bob, club.the_bot):
        club.env.backend.add_thread_member(thread.id, member.id)
    await club.env.settle()
    assert answer(await club.alice.slash(club.channel.threads[0], "board")).ephemeral
    assert table["channel_id"] == club.channel.id


async def test_being_shut_out_pauses_the_clock_where_only_a_token_reaches_too(club):
    club.deny("send_messages")
    table = await club.start(clock=300)
    await table.play("AaD")
    club.deny("view_channel", to=club.bob)
    await club.env.advance_time(HOUR)
    assert (table["access"], table["result"], table["pause"]) == ("token", None, "hidden")


async def test_nobody_loses_on_time_while_their_server_is_unavailable(club):
    table = await club.start(clock=300)
    await table.play("AaD")
    guild = club.env.bot.get_guild(club.guild.id)
    guild.unavailable = True
    await club.env.advance_time(400)
    assert table["result"] is None
    guild.unavailable = False
    await club.env.advance_time(400)
    assert table["reason"] == "timeout"


async def test_switching_alerts_off_does_not_keep_a_clock_paused(club):
    table = await club.start(clock=300)
    await table.play("AaD")
    club.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    await club.env.advance_time(200)
    assert table["pause"] == "unalerted"
    await club.slash(club.bob, "settings", alerts=False)
    club.env.backend.faults.clear()
    await club.env.advance_time(HOUR)
    assert table["reason"] == "timeout"


async def test_a_private_game_is_never_answered_with_a_public_one(club):
    public = await club.play()
    own = await club.play(private=True)
    assert (public["access"], own["access"]) == ("channel", "private")


async def test_a_private_game_stays_private_when_the_bot_is_removed_and_added_again(club):
    table = await club.play(private=True)
    await membership.bot_removed(club.env.bot.ctx, club.guild.id)
    await membership.bot_added(club.env.bot.ctx, club.guild.id)
    await club.env.advance_time(HOUR)
    assert table["access"] == "private" and not club.messages()


async def test_other_members_cannot_look_up_a_private_game(club):
    table = await club.play(private=True)
    assert "There is no game" in private(await club.slash(club.bob, "board", game=table.id))
    await table.resign(club.alice)
    assert "Replay" in str(labels(await club.ask(club.alice, "history")))
    assert "Replay" not in str(labels(await club.ask(club.bob, "history", player=club.alice)))
    assert "Void" in labels(await club.ask(club.manager, "void", game=table.id))
