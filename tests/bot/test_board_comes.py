"""The alert that calls a player to move is the board, which faces them."""

import pytest

from bot.games.rules.variants import TimeControl
from storage.times import DAY, HOUR
from tests.screen import alt, answer, labels, pinged, press_pit, text

BLITZ = TimeControl(180, 2).option


def row(message):
    """The mover's pits from left to right. The near row reads from A, and the far one from F."""
    return "".join(label[0] for label in labels(message) if " · " in label)


def own_messages(club):
    bot = club.env.bot.user.id
    return [each for each in club.messages() if each._message.author_id == bot]


async def without_a_clock(club):
    return await club.start(clock=0)


async def test_each_turn_the_one_board_comes_to_the_foot_of_the_channel(club):
    table = await club.start()
    for pit, player, pits in [("A", club.bob, "abcdef"), ("d", club.alice, "ABCDEF")]:
        await table.press(pit)
        await club.carol.send(club.channel, "chat")
        await club.env.advance_time(HOUR)
        (board,) = own_messages(club)
        assert board.id == table.board.id == club.messages()[-1].id
        assert pinged(board) == {player.id} and row(board) == pits and alt(board)
        first, second, *_ = board.content.splitlines()
        assert first.startswith(f"<@{player.id}>, it is your move") and f"sowed {pit}" in second
        assert f"<t:{table['deadline']}:R>" in board.content


async def test_a_player_sees_their_own_move_before_the_board_leaves(club):
    table = await club.start()
    await club.env.advance_time(HOUR)
    pressed = table.board
    await table.press("A")
    await club.env.advance_time(9)
    assert table.board.id == pressed.id and row(pressed) == "fedcba" and not pressed.content
    await club.env.advance_time(1)
    assert pinged(table.board) == {club.bob.id}


async def test_the_board_does_not_move_or_turn_while_both_are_at_it(club):
    table = await club.start()
    first = table.board.id
    for pit in "AdDa":
        await table.press(pit)
        await club.env.advance_time(30)
        assert table.board.id == first and row(table.board) in ("ABCDEF", "fedcba")


async def test_with_a_quick_clock_the_board_comes_but_never_turns(club):
    table = await club.start(clock=BLITZ)
    await table.press("A")
    await club.env.advance_time(100)
    assert pinged(table.board) == {club.bob.id} and row(table.board) == "fedcba"
    await club.slash(club.bob, "board")
    assert row(table.board) == "fedcba"


async def test_the_far_player_has_a_board_from_their_side_that_follows_the_game(club):
    table = await club.start(clock=BLITZ)
    assert "My side" not in labels(table.board)
    await table.press("A")
    own = answer(await club.bob.click(table.board, label="My side"))
    assert own.ephemeral and row(own) == "abcdef"
    before = len(club.env.http_requests)
    await press_pit(club.bob, own, "d")
    assert len(club.env.http_requests) - before == 3, "one answer, and one edit of each board"
    await table.press("D")
    assert "sowed D" in text(own) and row(own) == "abcdef" and row(table.board) == "fedcba"
    watched = answer(await club.carol.click(table.board, label="My side"))
    assert watched.ephemeral and not row(watched)


async def test_the_opponent_cannot_take_an_alert_away_by_calling_up_the_board(club):
    table = await club.start()
    await table.press("A")
    await club.env.advance_time(HOUR)
    call = table.board.id
    assert (await club.ask(club.alice, "board")).ephemeral
    assert table.board.id == call and len(club.pings(club.bob)) == 1


async def test_a_board_that_is_called_up_faces_its_caller(club):
    await club.slash(club.bob, "settings", alerts=False)
    table = await club.start()
    await table.press("A")
    await club.slash(club.bob, "board")
    assert row(table.board) == "fedcba", "Alice is still looking at it"
    await club.env.advance_time(HOUR)
    await club.slash(club.bob, "board")
    assert row(table.board) == "abcdef"


async def test_the_board_speaks_the_language_of_the_player_whom_it_faces(club):
    await club.slash(club.bob, "settings", language="ja")
    table = await club.start()
    await table.press("A")
    await club.env.advance_time(HOUR)
    await table.press("c")
    assert "sowed" not in text(table.board) and row(table.board) == "abcdef"
    await table.press("a")
    await club.env.advance_time(HOUR)
    assert "**bob** sowed c, a" in text(table.board)


async def test_a_challenger_who_has_moved_is_told_of_the_acceptance_and_then_called(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, first="me")
    await press_pit(club.alice, offer, "A")
    await club.env.advance_time(HOUR)
    await club.bob.click(offer, label="Accept")
    (told,) = club.pings(club.alice)
    assert "accepted your challenge" in text(told) and row(offer) == "abcdef"
    await press_pit(club.bob, offer, "d")
    await club.env.advance_time(HOUR)
    (board,) = own_messages(club)
    assert pinged(board) == {club.alice.id} and row(board) == "ABCDEF"


async def test_deleting_the_board_that_called_a_player_costs_them_no_time(club):
    table = await club.start()
    await table.press("A")
    await club.env.advance_time(HOUR)
    club.env.backend.delete_message(table.board.channel_id, table.board.id)
    await club.env.advance_time(21 * HOUR)
    assert pinged(table.board) == {club.bob.id} and table["deadline"] > club.now + 22 * HOUR


async def test_an_alert_by_dm_leaves_the_board_where_it_is(club):
    await club.slash(club.bob, "settings", dm=True)
    table = await club.start()
    first = table.board.id
    await table.press("A")
    await club.env.advance_time(HOUR)
    (alert,) = club.dms(club.bob)
    assert table.board.id == first and f"/{first})" in text(alert) and not labels(alert)


async def test_a_game_with_no_clock_has_one_reminder_and_is_then_set_aside(club):
    table = await without_a_clock(club)
    await table.play("AdD")
    calls = []
    for days in (1, 3, 30):
        await club.restart(down_for=days * DAY - HOUR)
        await club.env.advance_time(HOUR)
        (board,) = own_messages(club)
        calls.append((board.id, "no hurry" in text(board)))
    assert [is_reminder for _id, is_reminder in calls] == [False, True, True]
    assert calls[1] == calls[2] and pinged(board) == {club.bob.id}
    await club.restart(down_for=26 * DAY)
    await club.env.advance_time(HOUR)
    assert (table["result"], table["rated"]) == ("aborted", 0) and "Set aside" in text(table.board)


@pytest.mark.parametrize("shut_out", ["bob", "the_bot"])
async def test_a_game_with_no_clock_goes_on_by_dm_too(club, shut_out):
    table = await without_a_clock(club)
    await table.press("A")
    club.deny("view_channel", to=getattr(club, shut_out))
    await club.env.advance_time(HOUR)
    assert row(club.dms(club.bob)[-1]) == "abcdef"
