"""The day's duel."""

import json
import re

import pytest

from engine.starts import start_of_the_day
from storage.times import DAY, HOUR
from tests.club import alt, answer, buttons, enabled, labels, pinged, private, text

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
    shared = answer(await club.alice.click(table, label="Share result"))
    assert not shared.ephemeral and alices in text(shared) and not shared.attachments
    assert not pinged(shared) and labels(shared) == ["Today's duel"]
    assert "alice" not in text(await club.ask(club.manager, "leaderboard", period="computer"))


async def test_nothing_helps_before_the_duel_is_finished(club):
    await play_out(club.bob, await enter(club, club.bob))
    day = club.now // DAY
    start = f"kalah {start_of_the_day('kalah', day)}"
    assert "today's duel" in private(await club.slash(club.alice, "analyse", position=start))
    board = await enter(club, club.alice)
    await club.alice.click(board, label=next(b["label"] for b in buttons(board) if enabled(b)))
    menu = answer(await club.alice.click(board, label="More"))
    assert "Hint" not in labels(board) and "Undo" not in labels(menu)
    assert "today's duel" in private(await club.slash(club.alice, "hint"))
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
    menu = answer(await club.alice.click(again, label="More"))
    for _ in range(2):
        await club.alice.click(menu, label="Resign")
    store = int(re.search(r"Store (\d+)", before)[1])
    assert f"**−{48 - 2 * store}**" in text(again)


async def test_a_week_adds_its_days_up_and_an_unfinished_duel_closes(club):
    margins, unfinished = [], await enter(club, club.bob)
    for _ in range(2):
        margins.append(await play_out(club.alice, await enter(club, club.alice)))
        table = await enter(club, club.alice)
        await club.env.advance_time(DAY + HOUR)
    total = sum(int(each.replace("−", "-")) for each in margins)
    assert f"{total:+} · 2 days".replace("-", "−") in text(table)
    await club.bob.click(
        unfinished, label=next(b["label"] for b in buttons(unfinished) if enabled(b))
    )
    assert "closed before it was finished" in text(unfinished)


async def test_the_clubs_daily_post_leads_to_the_duel_and_erasure_takes_it_away(club):
    await club.slash(club.manager, "server", channel=club.channel)
    (post,) = (each for each in club.messages() if "Puzzle of the day" in text(each))
    await play_out(club.bob, answer(await club.bob.click(post, label="Today's duel")))
    notice = await club.ask(club.bob, "privacy")
    data = answer(await club.bob.click(notice, label="Send me my data")).attachments[0]
    assert json.loads(await data.read())["duels"]
    for _ in range(2):
        await club.bob.click(notice, label="Erase me")
    await play_out(club.alice, await enter(club, club.alice))
    assert "`2`" not in text(await enter(club, club.alice))
