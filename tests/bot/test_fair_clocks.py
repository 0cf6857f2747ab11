"""Nobody can stop their own clock or shed a rating, and nobody who is shut out loses for it."""

from datetime import timedelta

import discord
import pytest

from bot.games.rules.alerts import STAYS_FOR
from bot.games.rules.variants import TimeControl
from storage.times import DAY, HOUR
from tests.screen import labels, pinged, press_pit, private, text

BLITZ = TimeControl(180, 2).option


@pytest.fixture(params=["open DMs", "closed DMs"])
def extension(club, request):
    """The most that Bob may gain on a clock of five minutes a move."""
    if request.param == "open DMs":
        return 0
    club.close_dms(club.bob)
    return 300


async def bob_to_move(club, **options):
    table = await club.start(**{"clock": 300} | options)
    await table.play("AaD")
    return table


async def loses_on_time_by(club, table, deadline):
    await club.env.advance_time(deadline - club.now)
    assert "**bob** ran out of time" in text(table.board) and "4 more rated games" in text(
        table.board
    )
    assert "is over" in text(club.pings(club.alice, club.channel_of(table))[-1])


async def test_leaving_a_private_thread_gains_no_time(club, extension):
    thread = club.private_thread(club.bob, club.alice, club.the_bot)
    await club.env.settle()
    table = await bob_to_move(club, channel=thread)
    deadline = table.deadline
    await club.env.advance_time(150)
    club.env.backend.remove_thread_member(thread.id, club.bob.id)
    await loses_on_time_by(club, table, deadline + extension)


async def test_leaving_a_thread_with_seconds_left_does_not_refill_a_whole_games_clock(club):
    thread = club.private_thread(club.bob, club.alice, club.the_bot)
    await club.env.settle()
    club.close_dms(club.bob)
    table = await bob_to_move(club, channel=thread, clock=BLITZ)
    deadline = table.deadline
    await club.env.advance_time(170)
    club.env.backend.remove_thread_member(thread.id, club.bob.id)
    await loses_on_time_by(club, table, deadline + 18)


async def test_moving_the_board_to_where_one_cannot_read_gains_no_time(club):
    table, den = await bob_to_move(club, clock=HOUR), club.guild.create_text_channel("den")
    deadline = table.deadline
    club.deny("read_message_history", to=club.bob, channel=den)
    await club.bob.slash(den, "board")
    await loses_on_time_by(club, table, deadline)


async def test_dropping_a_role_for_a_while_gains_no_time(club, extension):
    role = club.guild.create_role("players")
    allowed = discord.PermissionOverwrite(view_channel=True)
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    room = club.guild.create_text_channel("room", overwrites=hidden | {role: allowed})
    backend = club.env.backend
    for member in (club.alice, club.bob, club.the_bot):
        backend.add_member_role(club.guild.id, member.id, role.id)
    await club.env.settle()
    table = await bob_to_move(club, channel=room)
    deadline = table.deadline
    for _ in range(2):
        await club.env.advance_time(20)
        backend.remove_member_role(club.guild.id, club.bob.id, role.id)
        await club.env.advance_time(120)
        backend.add_member_role(club.guild.id, club.bob.id, role.id)
    await loses_on_time_by(club, table, deadline + extension)


async def test_moving_the_board_to_a_channel_that_then_goes_gains_no_time(club):
    table = await bob_to_move(club, clock=HOUR)
    deadline = table.deadline
    for _ in range(2):
        voice = club.guild.create_voice_channel("temporary")
        await club.bob.slash(voice, "board")
        assert table["channel_id"] == voice.id
        await club.env.advance_time(600)
        club.env.backend.delete_channel(voice.id)
        await club.env.settle()
        assert club.pings(club.alice), "the opponent is told"
    await loses_on_time_by(club, table, deadline)


async def test_leaving_the_server_twice_gains_no_time(club, extension):
    table = await bob_to_move(club)
    deadline = table.deadline
    for _ in range(2):
        club.guild.remove_member(club.bob)
        await club.env.advance_time(120)
        club.guild.add_member(club.bob.user)
    await loses_on_time_by(club, table, deadline + extension)


async def test_one_player_who_cannot_be_reached_does_not_end_a_game_unrated(club):
    table = await bob_to_move(club, channel=club.guild.create_text_channel("bobs"))
    club.close_dms(club.bob)
    club.env.backend.delete_channel(table["channel_id"])
    await club.env.advance_time(700)
    result = text(club.dms(club.alice)[-1])
    assert "**bob** ran out of time" in result and table["rated"]


def time_out(club, _place):
    until = (club.env.now() + timedelta(days=7)).isoformat()
    club.env.backend.edit_member(club.guild.id, club.bob.id, {"timed_out_until": until})


def lock(club, thread):
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})


def hide(club, _place):
    club.deny("view_channel", to=club.bob)


@pytest.mark.parametrize("shut_out", [time_out, lock, hide])
@pytest.mark.parametrize(("clock", "after"), [(300, 10), (300, 150), (DAY, HOUR)])
async def test_a_player_who_is_shut_out_gets_a_board_by_dm(club, shut_out, clock, after):
    await club.slash(club.manager, "server", threads=shut_out is lock)
    table = await bob_to_move(club, clock=clock)
    deadline = table.deadline
    await club.env.advance_time(after)
    shut_out(club, club.channel_of(table))
    await club.env.advance_time(deadline - club.now - clock // 8)
    board = club.dms(club.bob)[-1]
    assert pinged(board) == {club.bob.id} and table.deadline == deadline
    await press_pit(club.bob.user, board, "b")
    assert "**bob** sowed b" in text(board) and table["moves"] == "AaDb"


async def test_a_player_who_is_shut_out_can_move_from_the_bots_dm(club):
    table = await bob_to_move(club)
    hide(club, None)
    assert f"Game {table.id}" in private(await club.bob.user.slash("games"))
    await club.bob.user.slash("move", pit="b")
    assert "**bob** sowed b" in text(table.board)


async def test_a_player_whom_nothing_reaches_has_one_more_moves_time_once(club):
    table = await bob_to_move(club)
    club.close_dms(club.bob)
    hide(club, None)
    await club.env.advance_time(500)
    assert "they have more time" in text(table.board)
    await club.bob.user.slash("move", pit="b")
    await table.press("E")
    await loses_on_time_by(club, table, club.now + 300)


@pytest.mark.parametrize("clock", [300, HOUR])
async def test_a_deleted_board_that_the_opponent_reposts_gives_time_back_once(club, clock):
    # An alert would bring the board back by itself.
    await club.slash(club.bob, "settings", alerts=False)
    table = await bob_to_move(club, clock=clock)
    for gained in (clock, 2):
        await club.manager.delete(table.board)
        await club.env.advance_time(clock - 2)
        await club.slash(club.alice, "board")
        assert table.deadline == club.now + gained
    await loses_on_time_by(club, table, table.deadline)


async def test_a_move_after_the_deadline_is_refused_before_the_flag_has_fallen(club):
    table = await bob_to_move(club, clock=BLITZ)
    await club.env.advance_time(table.deadline - club.now - 1)
    # The time moves on, but no timer has fired yet.
    club.env.backend.advance_clock(3)
    assert "Time had already run out" in private(await table.press("b"))
    await loses_on_time_by(club, table, club.now + 1)


async def test_granting_a_takeback_costs_no_time(club):
    table = await bob_to_move(club, clock=BLITZ, rated=False)
    await table.choose(club.alice, "Undo")
    await club.env.advance_time(100)
    await club.bob.click(table.board, label="Accept")
    await table.press("E")
    assert table.deadline == club.now + 182


async def by_dm_alone(club):
    table = await bob_to_move(club)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    return table


async def test_an_outage_leaves_no_clock_stopped_in_a_game_that_is_played_by_dm(club):
    table = await by_dm_alone(club)
    club.close_dms(club.bob)
    await club.restart(down_for=90)
    await club.env.advance_time(HOUR)
    assert "**bob** ran out of time" in text(club.dms(club.alice)[-1]) and table["rated"]


async def test_nobody_loses_while_discord_holds_back_their_board_by_dm(club):
    table = await by_dm_alone(club)
    path = f"/channels/{club.alice.user.dm_channel.id}/*"
    club.env.inject_error("POST", path, status=400, code=40003, times=None)
    await press_pit(club.bob.user, club.dms(club.bob)[-1], "b")
    await club.env.advance_time(1000)
    club.env.backend.faults.clear()
    await club.env.advance_time(60)
    await press_pit(club.alice.user, club.dms(club.alice)[-1], "E")
    assert table["moves"] == "AaDbE"


async def test_withdrawing_an_offer_leaves_the_mover_an_alert(club):
    await (table := await club.start()).play("AaD")
    await club.env.advance_time(HOUR)
    for label in ("Draw", "Decline"):
        await table.choose(club.alice, label)
    await club.env.advance_time(STAYS_FOR)
    (alert,) = club.pings(club.bob)
    assert "your move" in text(alert) and "withdrawn" in text(alert)


async def test_with_alerts_off_a_player_who_is_shut_out_still_gets_a_board(club):
    await club.slash(club.bob, "settings", alerts=False)
    await bob_to_move(club)
    time_out(club, None)
    await club.env.advance_time(250)
    assert "b · 6" in labels(club.dms(club.bob)[-1])


async def test_with_alerts_off_one_board_by_dm_is_edited_for_the_whole_game(club):
    await club.slash(club.bob, "settings", alerts=False)
    table = await club.start()
    club.deny("view_channel", to=club.bob)
    await table.press("A")
    await club.env.advance_time(HOUR)
    (board,) = club.dms(club.bob)
    for own, theirs in ("aC", "dD"):
        await press_pit(club.bob.user, board, own)
        await table.press(theirs)
        await club.env.advance_time(22 * HOUR)
        assert [each.id for each in club.dms(club.bob)] == [board.id]
        assert f"sowed {theirs}" in text(board)
    await table.resign(club.alice)
    await club.env.advance_time(HOUR)
    assert [each.id for each in club.dms(club.bob)] == [board.id]
    assert "resigned" in text(board) and not club.sql("SELECT * FROM alerts")


async def test_a_silent_board_by_dm_that_was_deleted_is_sent_again(club):
    await club.slash(club.bob, "settings", alerts=False)
    table = await club.start()
    club.deny("view_channel", to=club.bob)
    await table.press("A")
    await club.env.advance_time(HOUR)
    (board,) = club.dms(club.bob)
    await press_pit(club.bob.user, board, "a")
    club.env.backend.delete_message(board.channel_id, board.id)
    await table.press("C")
    await club.env.advance_time(HOUR)
    (again,) = club.dms(club.bob)
    assert "sowed C" in text(again)


async def test_a_board_by_dm_ends_wholly_in_its_players_language(club):
    await club.slash(club.bob, "settings", language="ja")
    table = await club.start()
    await table.play("AaD")
    club.deny("view_channel", to=club.bob)
    await club.env.advance_time(HOUR)
    (board,) = club.dms(club.bob)
    await table.resign(club.alice)
    await club.env.advance_time(HOUR)
    assert "投了" in text(board) and "rating" not in text(board)
