"""What a player on a phone sees of a board: few words, few buttons, and few requests."""

import asyncio
from functools import partial
from unittest import mock

import pytest

from bot.games.rules.variants import READY_MADE, TimeControl
from engine.steps import Capture, NewRound
from tests.conversations import DM, conversations
from tests.games import random_game
from tests.screen import alt, answer, buttons, labels, press_pit, private, text

BLITZ = TimeControl(180, 2).option


def words(message):
    """The lines that tell the last turn and whose move it is."""
    return [
        line for line in text(message).splitlines() if not line.startswith(("-#", "<@", "🔵\u00a0"))
    ]


def others(message):
    return [label for label in labels(message) if " · " not in label]


@pytest.mark.parametrize("rules", list(READY_MADE))
async def test_one_line_says_what_happened_and_one_whose_turn_it_is(club, rules):
    await club.slash(club.alice, "settings", boards="still")
    table, stages = await club.start(variant=rules), random_game(rules, 1)
    telling = [s for s in stages[1:-1] if s.last_move.all(Capture) or s.last_move.all(NewRound)]
    for stage in [stages[1], *telling[:3], *(s for s in telling if s.last_move.all(NewRound))]:
        await table.jump_to(stage)
        happened, turn, _deadline = words(table.board)
        assert len(happened) < (350 if stage.last_move.all(NewRound) else 130)
        assert "to move" in turn and "(South)" not in text(table.board)
        assert others(table.board) == ["Why?", "More"]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("kalah", "ended in an empty pit and captured that seed and the"),
        ("oware", "made a two or a three"),
        ("walak-pussa", "stopped at a gap and ate"),
    ],
)
async def test_the_board_and_the_alert_say_alike_why_seeds_vanished(club, rules, reason):
    table = await club.start(variant=rules)
    stage = next(s for s in random_game(rules, 1)[1:] if s.last_move.all(Capture))
    await club.slash(table.south if stage.turn == 0 else table.north, "settings", dm=True)
    await table.jump_to(stage)
    await club.env.advance_time(180)
    happened, taken = words(table.board)[0], sum(c.seeds for c in stage.last_move.all(Capture))
    count = f"{taken - 1} opposite" if rules == "kalah" else f"{taken} seeds"
    assert reason in happened and count in happened
    (alert,) = club.dms(table.mover)
    assert happened in alert.content and f"(game {table.id})" in alert.content
    assert f"Time runs out <t:{table.deadline}:R>" in alert.content


async def test_an_alert_after_an_extra_move_says_so_without_the_players_name(club):
    await club.slash(club.alice, "settings", dm=True)
    table = await club.start()
    await table.press("C")
    await club.env.advance_time(180)
    (alert,) = club.dms(club.alice)
    assert "Your C earned an extra move" in text(alert) and "alice" not in text(alert)


async def test_the_reason_for_the_end_comes_after_the_result_and_before_the_sweep(club):
    *_, before, end = random_game("kalah", 1)
    table = await club.start()
    await table.jump_to(before)
    await table.press(end.moves[-1])
    said = text(table.board)
    assert said.index("wins") < said.index("ran empty") < said.index("Each keeps")


async def test_one_row_of_buttons_stands_beside_the_pits(club):
    table, practice = await club.start(rated=False), await club.play()
    await table.play("Aa")
    await practice.press("A")
    assert others(practice.board) == ["Why?", "Hint", "More"]
    offered = labels(await table.more(club.bob))
    assert offered == ["My side", "Draw", "Undo", "Resign", "Text", "Rules"]
    assert labels(await table.more(club.carol)) == ["Text", "Rules"]
    assert "Your offer is on the board" in private(await table.choose(club.bob, "Draw"))
    assert others(table.board) == ["Accept", "Decline", "Why?", "More"]


@pytest.mark.parametrize("old", ["offer:1:2:draw", "offer:1:2:takeback", "resign:1", "text:1"])
async def test_buttons_that_earlier_boards_had_still_work(club, old):
    table = await club.start(rated=False)
    await table.play("Aa")
    said = text(answer(await club.press_stale(club.bob, table.board, old)))
    expected = {"draw": "offers a draw", "takeback": "asks to undo", "resign": "Resign game 1?"}
    assert expected.get(old.split(":")[-1], expected.get(old.split(":")[0], "Position")) in said


async def test_the_menu_of_a_private_game_changes_its_board(club):
    board = await club.ask(club.alice, "play", private=True, first="me", level=1)
    await press_pit(club.alice, board, "A")
    menu = answer(await club.alice.click(board, label="More"))
    for _ in range(2):
        await club.alice.click(menu, label="Undo")
    assert words(board)[0] == text(menu) == "A move was undone." and "A · 4" in labels(board)


async def test_each_side_has_the_same_colours_from_left_to_right(club):
    table = await club.start()
    for letters in ("ABCDEF", "fedcba"):
        keys = [(b["emoji"]["name"], b["label"][0]) for b in buttons(table.board)[:6]]
        assert keys == list(zip("🟥🟧🟨🟩🟦🟪", letters, strict=True))
        await table.press(letters[0])


async def test_a_live_clock_never_shows_a_wrong_time(club):
    table = await club.start(clock=BLITZ)
    await table.press("A")
    await club.env.advance_time(170)
    await club.slash(club.bob, "board")
    assert f"**bob**'s move\n⏱️ Deadline <t:{club.now + 10}:R> · 🔵\u00a0`3:02`" in text(table.board)
    assert "3:00" not in text(table.board) and "3+2" in text(table.board)


async def test_a_fair_start_says_what_it_is_until_both_have_moved(club):
    table = await club.start(variant="congkak/fair")
    assert text(table.board).count("neither side is favoured") == 1
    await table.both_move()
    assert "favoured" not in text(table.board)


async def test_a_press_is_two_requests_with_a_picture_and_one_without(club):
    table = await club.start()
    await table.press("C")
    for label, methods in (("F · 5", "POST PATCH"), ("Why?", "POST PATCH"), ("More", "POST")):
        before = len(club.env.http_requests)
        await club.alice.click(table.board, label=label)
        assert [each.method for each in club.env.http_requests[before:]] == methods.split(), label
    assert "**bob** to move" in text(table.board)


async def test_a_press_is_deferred_when_its_picture_is_late(club):
    table, painter = await club.start(), club.env.bot.painter
    paint = painter.paint

    async def slowly(picture):
        await asyncio.sleep(5)
        return await paint(picture)

    with mock.patch.object(painter, "paint", slowly):
        async with club.together():
            pressed = await table.press("A")
        await club.env.advance_time(2)
        assert pressed.acknowledged
        await club.env.advance_time(4)
    assert "**bob** to move" in text(table.board)


async def test_a_board_that_was_called_up_is_not_passed_over_by_a_bare_move(club):
    waiting = await club.start(club.bob, club.alice)
    other = await club.start(club.alice, club.carol)
    await club.slash(club.alice, "board", game=waiting.id)
    asked = await club.ask(club.alice, "move", pit="A")
    assert "Which game?" in text(asked) and not other["moves"]
    await club.alice.click(asked, label=f"Sow A in game {other.id}")
    assert club.messages()[-1].id == other.board.id and "sowed A" in text(other.board)


async def test_someone_who_is_blocked_cannot_ping_with_an_offer(club):
    table = await club.start()
    await table.play("Aa")
    await club.slash(club.bob, "settings", block=club.alice)
    await club.env.advance_time(600)
    await table.choose(club.alice, "Draw")
    await club.env.advance_time(600)
    assert "offers a draw" in text(table.board) and not club.pings(club.bob)


@pytest.mark.parametrize("options", [{"clock": 300}, {"rated": True}, {}])
async def test_a_clock_or_a_rating_that_cannot_be_had_in_a_dm_is_explained(club, options):
    with conversations(club, DM) as (chat, _):
        result = await club.alice.slash(chat, "challenge", **options)
    said = " ".join(map(text, result.followups))
    assert ("has no clock and is not rated" in said) == bool(options)


async def test_where_uploads_are_limited_the_board_and_its_lessons_come_as_text(club):
    table = await club.start()
    for press in (partial(table.press, "A"), partial(table.choose, club.bob, "Why?")):
        club.env.inject_error("PATCH", "/webhooks/*", status=400, code=400001)
        assert "South: A\u00a00" in text(answer(await press()))


async def test_a_throttle_does_not_turn_alerts_by_dm_off(club):
    await club.slash(club.bob, "settings", dm=True)
    table = await club.start()
    club.env.inject_error("POST", "/users/@me/channels", status=400, code=40003)
    await table.press("A")
    await club.env.advance_time(180)
    assert "your move" in text(club.dms(club.bob)[0]) and not club.pings(club.bob)


async def test_a_board_that_alerts_is_plain_text_and_replies_to_no_deleted_message(club):
    with conversations(club, DM) as (chat, _):
        table = await club.start(channel=chat)
        pressed = table.board
        await table.press("A")
        await club.env.advance_time(180)
    assert table.board.content.startswith(f"<@{club.bob.id}>, it is your move") and alt(table.board)
    assert pressed.id in [each.id for each in club.messages(chat)] and not buttons(pressed)
