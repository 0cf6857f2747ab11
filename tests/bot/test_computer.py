"""Playing against the computer, and learning from it."""

import asyncio
import os
import subprocess
import sys
from functools import partial
from unittest import mock

import pytest

from bot import workers
from bot.computer.rules.reviews import review
from bot.context import Caller
from bot.games.rules import finding
from bot.workers import Busy
from engine.search.loading import Loader
from tests.screen import alt, answer, press_pit, private, text
from tests.systems import gives_way

pytestmark = pytest.mark.usefixtures("quick_coaching")


@pytest.mark.parametrize("variant", ["kalah", "congkak", "walak-pussa:rounds=3"])
async def test_the_computers_whole_turn_is_shown_with_the_players_move(club, variant):
    table = await club.play(variant=variant)
    assert "Level 1: Seed" in text(table.board)
    while not table["result"]:
        before, pit = len(table["moves"]), table.pits()[-1]
        await table.press(pit)
        said, reply = text(table.board), table["moves"][before + 1 :]
        assert table["mover_id"] in (club.alice.id, None)
        assert f"**alice** sowed {pit}" in said
        assert all(f" {each}" in said.split("**Computer** sowed", 1)[1] for each in reply[:3])
    assert club.sql("SELECT count(*) FROM ratings") == [(0,)]

    rematch = answer(await club.alice.click(table.board, label="Rematch"))
    assert "Computer is South" in alt(rematch) and "**alice** to move" in text(rematch)
    await club.alice.click(table.board, label="Rematch")
    assert club.sql("SELECT count(*) FROM games") == [(2,)]


async def test_the_computer_plays_in_a_direct_message_that_nobody_else_sees(club):
    board = (await club.alice.user.slash("play", first="opponent", level=1)).response
    assert "**Computer** sowed" in text(board)
    await press_pit(club.alice.user, board, "a")
    assert "**alice** sowed a" in text(board)
    assert not {"leaderboard", "profile", "challenge"} & set(club.bob.user.available_commands())
    assert "no game 1" in private(await club.bob.user.slash("board", game=1))


async def test_challenging_the_bot_plays_the_computer(club):
    board = await club.ask(club.alice, "challenge", opponent=club.the_bot, first="me", seeds=5)
    assert "Kalah (5 seeds)" in text(board) and "Level 1" in text(board)


async def test_a_game_against_the_computer_gets_a_thread_too(club):
    await club.slash(club.manager, "server", threads=True)
    table = await club.play()
    assert table["channel_id"] == club.channel.threads[0].id and table.pits()


async def test_only_the_first_undo_is_asked_about(club):
    table = await club.play()
    await table.press("A")
    await club.alice.click(answer(await table.choose(club.alice, "Undo")), label="Undo")
    await table.press("B")
    assert not (await table.choose(club.alice, "Undo")).followups
    assert len(table.pits()) == 6 and "A move was undone" in text(table.board)


async def test_a_restart_in_the_middle_of_its_thinking_resumes_it(club, monkeypatch):
    table = await club.play()
    monkeypatch.setattr(club.env.bot.ctx.workers, "run", lambda *_: 1 / 0)
    await table.press("A")
    assert "thinking" in text(table.board) and not table.pits()
    await club.restart()
    assert "**Computer** sowed" in text(table.board) and table.pits()
    club.expected_errors += ["ZeroDivisionError"]


async def test_hints_are_for_games_against_the_computer(club):
    await club.start(rated=False)
    assert "against the computer" in private(await club.slash(club.alice, "hint"))
    table = await club.play()
    asked = await club.ask(club.alice, "hint")
    await club.alice.click(asked, label="Show the hint")
    again = await club.alice.click(table.board, label="Hint")
    assert text(asked).startswith("💡 Try **") and private(again).startswith("💡 Try **")


async def test_a_review_charts_the_lead_and_shows_the_costliest_moves(club):
    table = await club.start(variant="walak-pussa")
    await table.press("G")
    await table.play_out()
    card = answer(await club.carol.click(table.board, label="Review"))
    assert card.ephemeral and "Who was winning" in text(card)
    assert text(card).count("Better was") == 1 and len(card.attachments) in (2, 3)


async def test_players_are_served_in_rotation_and_the_queue_is_bounded(pool):
    served = []

    async def job(user):
        await pool.run(user, int)
        served.append(user)

    results = await asyncio.gather(*map(job, [1, 1, 1, 1, 2, 3]), return_exceptions=True)
    assert served == [1, 2, 3, 1, 1] and isinstance(results[3], Busy)
    crowd = await asyncio.gather(*map(job, range(workers.MAX_JOBS + 1)), return_exceptions=True)
    assert crowd.count(None) == workers.MAX_JOBS


async def test_a_crashed_worker_is_replaced_and_a_job_that_hung_is_not_tried_again(
    pool, monkeypatch, tmp_path
):
    with pytest.raises(Busy):
        await pool.run(1, partial(os._exit, 9))
    assert await pool.run(1, int) == 0
    tries = tmp_path / "tries"
    monkeypatch.setattr(workers, "HUNG_AFTER", 1)
    with pytest.raises(Busy):
        await pool.run(
            1, partial(exec, f"import time; print(file=open({str(tries)!r}, 'a')); time.sleep(60)")
        )
    assert tries.read_text() == "\n"
    assert await pool.run(1, int) == 0


async def test_a_worker_gives_way_to_the_bot(pool):
    assert await pool.run(1, gives_way)


def test_the_bots_own_process_does_not_load_numba():
    check = "import sys, engine, bot.app; assert not {'numba', 'numpy'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


async def test_a_reviews_costs_are_the_drops_in_its_chart_and_only_the_players(club):
    table = await club.play(variant="oware")
    for _ in range(8):
        await table.press(table.pits()[0])
    await table.resign(club.alice)
    ctx, alice = club.env.bot.ctx, Caller(club.alice.id, "alice", club.guild.id, 1)
    found = await review(ctx, alice, await finding.details(ctx, alice, table.id))
    assert found.mistakes and len(found.leads) == len(table["moves"]) + 1
    for mistake in found.mistakes:
        assert mistake.played.best.isupper()
        assert found.leads[mistake.number - 1] - found.leads[mistake.number] == mistake.cost


async def test_advice_without_the_compiled_search_says_so_and_proves_no_more_than_it_has(club):
    async def in_this_process(_user_id, job):
        return job()

    table = await club.start(variant="oware", rated=False)
    await table.play("AaBb")
    await table.resign(club.bob)
    with (
        mock.patch.object(club.env.bot.ctx.workers, "run", in_this_process),
        mock.patch.object(Loader, "_compiled", return_value=None),
    ):
        review = private(await club.alice.click(table.board, label="Review"))
        study = private(await club.slash(club.alice, "analyse", variant="oware", moves="Aa"))
    assert all(
        "not at full strength" in said and "Best line" not in said for said in (review, study)
    )
