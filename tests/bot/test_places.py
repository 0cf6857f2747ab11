"""Where a board lives, who can see it there, and what the bot can do there."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.club.rules import membership
from bot.games.rules.alerts import STAYS_FOR
from storage.times import DAY, HOUR
from tests.games import random_game
from tests.screen import answer, custom_id, labels, pinged, press_pit, private, text
from tests.table import Table


def boards(club, channel=None):
    return [message for message in club.messages(channel) if "More" in labels(message)]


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


@pytest.mark.parametrize("comes_back", [True, False])
async def test_an_outage_and_then_a_refusal_end_in_play_or_unrated(club, comes_back):
    table = await club.start(clock=60)
    await table.play("Aa")
    with club.outage("api"):
        await table.press("D")
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.env.advance_time(DAY)
    assert "cannot show its board" in private(await club.slash(club.alice, "games"))
    assert "While you were away" not in private(await club.slash(club.alice, "games"))
    if comes_back:
        club.env.backend.faults.clear()
        await club.env.advance_time(6 * HOUR + 60)
        assert "**bob** ran out of time" in text(table.board)
    else:
        await club.env.advance_time(7 * DAY)
        assert "Ended unrated" in private(await club.slash(club.bob, "games"))
        assert club.sql("SELECT task FROM agenda WHERE kind = 'game'") == []


async def test_nobody_loses_on_time_while_discord_will_not_take_their_alert(club):
    table = await club.start(clock=60)
    await table.play("AaD")
    club.env.inject_error("POST", "/channels/*/messages", status=429, times=None)
    await club.env.advance_time(200)
    assert table["result"] is None
    club.env.backend.faults.clear()
    while not club.pings(club.bob):
        await club.env.advance_time(1)
    assert table.deadline > club.now + 20


async def test_a_repeated_play_leaves_one_board_in_one_thread(club):
    await club.slash(club.manager, "server", threads=True)
    await club.play()
    table = await club.play()
    everywhere = [
        each for place in (club.channel, *club.channel.threads) for each in boards(club, place)
    ]
    assert [each.id for each in everywhere] == [table.board.id] and len(club.channel.threads) == 1


@pytest.fixture(params=["server without the bot", "private thread"])
async def by_token(club, request):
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


async def test_a_place_reached_by_token_alerts_with_its_board_and_says_so_once(club, by_token):
    offered = await club.alice.slash(by_token, "challenge", opponent=club.bob, first="me")
    assert "to bring all alerts back" in private(offered)
    await club.bob.click(offered.response, custom_id=custom_id(offered.response, "Accept"))
    table = Table(club, 1, club.alice, club.bob)
    await club.env.advance_time(STAYS_FOR)
    assert pinged(table.board) == {club.alice.id}
    assert not [each for each in (await table.press("A")).followups if each.ephemeral]
    await club.env.advance_time(120)
    assert [each.id for each in boards(club, by_token)] == [table.board.id]
    assert pinged(table.board) == {club.bob.id} and table["deadline"]
    await table.play("aD")
    await club.env.advance_time(2 * DAY)
    assert "ran out of time" in text((await table.press("b")).followups[-1])
    assert not [
        each for each in club.env.http_requests if each.path.startswith(f"/channels/{by_token.id}")
    ]


async def test_with_the_token_lost_and_no_dms_the_mover_has_one_more_moves_time(club, by_token):
    table = await club.start(channel=by_token, clock=300)
    await table.play("AaD")
    club.env.bot.tokens._kept.clear()
    await club.env.advance_time(599)
    assert "It is your move" in private(await club.bob.slash(by_token, "games"))
    await club.env.advance_time(1)
    assert table["reason"] == "timeout"


async def test_a_server_with_only_the_commands_is_not_erased_while_in_use(club):
    table = await club.play()
    state = club.env.bot._connection
    state._remove_guild(state._get_guild(club.guild.id))
    await club.slash(club.alice, "board")
    await club.restart(down_for=60 * DAY, meanwhile=lambda: club.env.backend.guilds.clear())
    assert table["moves"] == ""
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
    await club.env.advance_time(STAYS_FOR)
    async with club.env.bot.ctx.db.write() as tx:
        await tx.fetch("PRAGMA busy_timeout = 1")
    await club.env.settle()
    with closing(sqlite3.connect(club.settings.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        moved = answer(await club.slash(club.alice, "board"))
    await club.env.advance_time(30)
    assert [each.id for each in boards(club)] == [table.board.id] == [moved.id]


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


async def test_a_board_never_moves_into_a_private_thread(club):
    """Its maker could put the opponent out."""
    table = await club.start()
    thread = club.private_thread(club.alice, club.bob, club.the_bot)
    await club.env.settle()
    assert answer(await club.alice.slash(thread, "board")).ephemeral
    assert table["channel_id"] == club.channel.id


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


async def test_a_board_whose_channel_goes_returns_to_where_it_was_and_both_are_told(club):
    table, lounge = await club.start(), club.guild.create_text_channel("lounge")
    await table.play("Aa")
    await club.alice.slash(lounge, "board")
    club.env.backend.delete_channel(lounge.id)
    await club.env.settle()
    assert [each.id for each in boards(club)] == [table.board.id]
    for player in (club.alice, club.bob):
        (told,) = club.pings(player)
        assert "goes on here" in text(told) and f"/{table.board.id})" in text(told)
        assert ("It is your move" in text(told)) == (player is club.alice)


async def test_a_board_with_nowhere_to_return_to_goes_to_the_clubs_channel(club):
    await club.slash(club.manager, "server", channel=club.channel, daily=False)
    table = await club.start(channel=club.guild.create_text_channel("doomed"))
    club.env.backend.delete_channel(table["channel_id"])
    await club.env.settle()
    assert [each.id for each in boards(club)] == [table.board.id]


async def test_with_no_channel_left_a_game_is_played_to_its_end_by_dm(club):
    stages = random_game("kalah", 1)
    end = stages[-1]
    table = await club.start()
    await table.jump_to(stages[-7])
    club.env.backend.delete_channel(table["channel_id"])
    await club.env.settle()
    assert club.dms(club.alice) and club.dms(club.bob)
    for letter in end.moves[-6:]:
        await club.env.advance_time(20 * HOUR)
        await press_pit(table.mover.user, club.dms(table.mover)[-1], letter)
    await club.env.advance_time(60)
    assert table["moves"] == end.moves and table["rated"]
    assert all(
        re.search("wins|You (won|lost)", text(club.dms(player)[-1]))
        for player in (club.alice, club.bob)
    )
