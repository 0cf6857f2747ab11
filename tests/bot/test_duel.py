"""The day's duel."""

import json
import re

import pytest

from bot.computer.rules.grades import Grade, of_south
from bot.computer.views.duel import strip
from engine import VARIANTS, Side, new_game
from engine.starts import find_late, start_of_the_day
from storage import days
from storage.times import DAY, HOUR
from tests.screen import alt, answer, buttons, enabled, labels, pinged, private, text

pytestmark = pytest.mark.usefixtures("quick_coaching")


async def enter(club, player, in_dm=False):
    actor = player.user if in_dm else player
    door = answer(await actor.slash("help")) if in_dm else await club.ask(player, "help")
    return answer(await actor.click(door, label="Today's duel"))


async def play_out(player, board, choose=min):
    """Returns the margin."""
    while pits := [b["label"] for b in buttons(board) if " · " in b["label"] and enabled(b)]:
        await player.click(board, label=choose(pits))
    return re.search(r"margin is \*\*(.*?)\*\*", text(board))[1]


async def sow(player, board):
    await player.click(board, label=next(b["label"] for b in buttons(board) if enabled(b)))


async def resign(player, board, after_a_turn=True):
    """Returns the question that was asked first."""
    while after_a_turn and "Computer** sowed" not in text(board):
        await sow(player, board)
    menu = answer(await player.click(board, label="More"))
    await player.click(menu, label="Resign")
    question = text(menu)
    await player.click(menu, custom_id=buttons(menu)[0]["custom_id"])
    return question


async def go_to(club, moment):
    await club.env.advance_time(moment - club.now)


async def test_everyone_has_the_same_start_and_the_same_answers_and_a_place_on_the_table(club):
    boards = {each: await enter(club, each) for each in (club.alice, club.bob, club.carol)}
    assert all(board.ephemeral for board in boards.values())
    alices = await play_out(club.alice, boards[club.alice])
    await club.restart()
    assert await play_out(club.bob, boards[club.bob]) == alices
    carols = await play_out(club.carol, boards[club.carol], max)
    assert carols != alices

    table = await enter(club, club.alice)
    assert f"**bob** · {alices}" in text(table) and f"**carol** · {carols}" in text(table)
    assert not [label for label in labels(table) if " · " in label], "there is one try"
    assert "Move 0 of" in private(await club.alice.click(table, label="Replay carol"))
    assert "Study board" in private(await club.alice.click(table, label="Best line"))
    shared = answer(await club.alice.click(table, label="Share"))
    assert not shared.ephemeral and alices in text(shared) and not shared.attachments
    assert not pinged(shared) and labels(shared) == ["Today's duel"]
    assert "alice" not in text(await club.ask(club.manager, "leaderboard", period="computer"))


async def test_nothing_helps_before_the_duel_is_finished(club):
    await play_out(club.bob, await enter(club, club.bob))
    day = club.now // DAY
    start = f"kalah {start_of_the_day('kalah', day)}"
    assert "a duel that" in private(await club.slash(club.alice, "analyse", position=start))
    board = await enter(club, club.alice)
    await club.alice.click(board, label=next(b["label"] for b in buttons(board) if enabled(b)))
    menu = answer(await club.alice.click(board, label="More"))
    assert "Hint" not in labels(board) and "Undo" not in labels(menu)
    assert "a duel that" in private(await club.slash(club.alice, "hint"))
    assert "Finish" in private(await club.press_stale(club.alice, board, f"duel_line:{day}"))
    for player in (club.alice, club.manager):
        assert "There is no game 1" in private(await club.slash(player, "export", game=1))


async def test_a_duel_that_is_played_in_a_dm_counts_where_its_player_opens_it(club):
    board = await enter(club, club.alice, in_dm=True)
    margin = await play_out(club.alice.user, board)
    await club.alice.user.click(board, label="Results")
    assert "Open the duel in a server" in text(board)
    assert f"**alice** · {margin}" in text(await enter(club, club.alice))


async def test_a_lost_board_comes_back_and_resigning_gives_up_the_seeds_that_are_left(club):
    board = await enter(club, club.alice)
    while "Computer** sowed" not in text(board):
        await club.alice.click(board, label=next(b["label"] for b in buttons(board) if enabled(b)))
    before, again = alt(board), await enter(club, club.alice)
    assert alt(again) == before
    question = await resign(club.alice, again, after_a_turn=False)
    store = int(re.search(r"Store (\d+)", before)[1])
    assert f"**−{48 - 2 * store}**" in text(again) and f"**−{48 - 2 * store}**" in question
    assert f"**alice** · 1 point · −{48 - 2 * store}" in text(await enter(club, club.alice))


async def test_a_week_adds_its_days_up_and_an_unfinished_duel_closes(club):
    margins, unfinished = [], await enter(club, club.bob)
    for _ in range(2):
        margins.append(await play_out(club.alice, await enter(club, club.alice)))
        table = await enter(club, club.alice)
        await club.env.advance_time(DAY + HOUR)
    margins = [int(each.replace("−", "-")) for each in margins]
    points = sum(1 + (each >= 0) + (each > 0) for each in margins)
    assert f"{points} points · {sum(margins):+} · 2 days".replace("-", "−") in text(table)
    await club.bob.click(
        unfinished, label=next(b["label"] for b in buttons(unfinished) if enabled(b))
    )
    assert "closed before it was finished" in text(unfinished)


async def test_erasure_takes_a_duel_off_the_table(club):
    await play_out(club.bob, await enter(club, club.bob))
    notice = await club.ask(club.bob, "privacy")
    data = answer(await club.bob.click(notice, label="Send me my data")).attachments[0]
    assert json.loads(await data.read())["duels"]
    for _ in range(2):
        await club.bob.click(notice, label="Erase me")
    await play_out(club.alice, await enter(club, club.alice))
    assert "`2`" not in text(await enter(club, club.alice))


async def test_a_second_bad_duel_moves_a_player_up_the_week(club):
    await go_to(club, (days.monday_of(club.now // DAY) + 7) * DAY)
    await resign(club.bob, await enter(club, club.bob))
    await resign(club.alice, await enter(club, club.alice))
    await club.env.advance_time(DAY)
    await resign(club.alice, await enter(club, club.alice))
    week = text(await enter(club, club.alice)).partition("This week")[2]
    assert "`1` **alice** · 2 points" in week and "`2` **bob** · 1 point" in week


@pytest.mark.parametrize("rules", VARIANTS)
def test_every_game_has_a_start_for_each_date_with_a_choice_for_south(rules):
    starts = [new_game(rules, start_of_the_day(rules, day)) for day in range(32)]
    assert len({start.position for start in starts}) == 32
    assert all(start.turn is Side.SOUTH and len(start.legal_moves()) > 2 for start in starts)


def test_the_late_starts_are_the_ones_that_their_command_finds():
    assert next(find_late.find("bestemshe")) == start_of_the_day("bestemshe", 0)


async def test_the_duel_is_in_the_servers_game_and_goes_by_its_midnight(club):
    day = club.now // DAY + 1
    await go_to(club, day * DAY + HOUR)
    zone = "America/Los_Angeles"
    await club.slash(club.manager, "server", variant="togyzkumalak", timezone=zone)
    board = await enter(club, club.alice)
    await enter(club, club.alice, in_dm=True)
    assert club.sql("SELECT rules, duel_day, start FROM games") == [
        ("togyzkumalak", day - 1, start_of_the_day("togyzkumalak", day - 1)),
        ("kalah", day, start_of_the_day("kalah", day)),
    ]
    await go_to(club, day * DAY + 8 * HOUR + 1800)
    await play_out(club.alice, board)
    await club.alice.click(board, label="Results")
    assert "Togyzkumalak" in text(board) and "`1` **alice**" in text(board)
    assert "Study board" in private(await club.alice.click(board, label="Best line"))


async def test_a_player_has_one_try_at_each_game_of_a_date(club):
    await club.slash(club.manager, "server", variant="oware")
    await resign(club.alice, await enter(club, club.alice))
    board = await enter(club, club.alice, in_dm=True)
    assert "More" in labels(board)
    assert club.sql("SELECT rules FROM games ORDER BY id") == [("oware",), ("kalah",)]


async def test_changing_the_servers_game_gives_no_second_result_for_a_date(club):
    await resign(club.alice, await enter(club, club.alice))
    await club.slash(club.manager, "server", variant="walak-pussa:rounds=3")
    assert "Best line" in labels(await enter(club, club.alice))
    await enter(club, club.bob)
    await club.env.advance_time(DAY)
    await enter(club, club.bob)
    played = club.sql("SELECT rules FROM games ORDER BY id")
    assert played == [("kalah",), ("kalah",), ("walak-pussa",)]


async def test_aborting_says_that_it_uses_up_the_try_and_opens_no_answers(club):
    await resign(club.bob, await enter(club, club.bob))
    board = await enter(club, club.alice)
    assert "only try" in await resign(club.alice, board, after_a_turn=False)
    assert "Share" not in labels(board)
    table = await enter(club, club.alice)
    assert "You did not finish it" in text(table) and not labels(table)
    assert "There is no game 1" in private(await club.slash(club.alice, "export", game=1))
    assert "only your own" in private(await club.press_stale(club.alice, table, "share_duel:1"))


async def test_answers_wait_until_the_date_has_closed_in_every_zone(club):
    async def offered():
        card = await club.ask(club.alice, "history", player=club.bob)
        return [b["custom_id"] for b in buttons(card) if b["custom_id"].startswith("replay")]

    day, board = club.now // DAY, await enter(club, club.bob)
    await sow(club.bob, board)
    await resign(club.bob, answer(await club.slash(club.bob, "board")))
    await go_to(club, days.closes_everywhere_at(day) - 60)
    door = await club.ask(club.alice, "help")
    assert not await offered()
    assert "There is no game" in private(await club.press_stale(club.alice, door, "replay:1"))
    for date in (day, day + 2, day + 9):
        assert "Finish" in private(await club.press_stale(club.alice, door, f"duel_line:{date}"))
    # This date has begun only in the east.
    start = f"oware {start_of_the_day('oware', day + 2)}"
    assert "a duel that" in private(await club.slash(club.alice, "analyse", position=start))
    await club.env.advance_time(120)
    assert await offered() == ["replay:1"]
    assert "Move 0 of" in private(await club.press_stale(club.alice, door, "replay:1"))


async def test_the_board_shares_a_square_for_each_move_and_the_same_again(club):
    board = await enter(club, club.alice)
    margin = await play_out(club.alice, board)
    first, again = [text(answer(await club.alice.click(board, label="Share"))) for _ in range(2)]
    assert first == again and f"**{margin}**" in first
    counts = re.search(r"Good moves: (\d+). Loose moves: (\d+). Mistakes: (\d+).", first).groups()
    assert [first.count(square) for square in "🟩🟨🟥"] == list(map(int, counts))
    ((moves,),) = club.sql("SELECT moves FROM games")
    assert sum(map(int, counts)) == sum(map(str.isupper, moves))


def test_a_move_is_graded_by_what_it_gives_away():
    game = new_game("kalah", "1,0,1,0,0,0/1,1,0,0,12,0 16-16 s")
    assert of_south(game.play("A")) == [Grade.GOOD]
    assert of_south(game.play("C")) == [Grade.MISTAKE]
    game = new_game("kalah", "1,0,0,1,0,0/1,0,0,0,7,1 18-19 s")
    assert of_south(game.play("D")) == [Grade.LOOSE]


def test_a_long_duels_strip_stays_short_and_keeps_its_mistake():
    rows = strip([Grade.GOOD] * 70 + [Grade.MISTAKE]).splitlines()
    assert rows == ["🟩" * 10, "🟩" * 10, "🟩" * 9 + "🟥"]
