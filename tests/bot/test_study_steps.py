"""Getting about in a real game on the study board."""

import asyncio

import pytest

from bot.computer.rules import coaching
from bot.computer.rules.study import Cursor, StudyBoard
from bot.computer.views import study as views
from bot.workers import Busy
from engine import new_game
from engine.search import Analysis
from tests.bot.test_study import ENDGAME, file, shows
from tests.club import until
from tests.games import random_game
from tests.screen import answer, labels, pick, private, text

pytestmark = pytest.mark.usefixtures("quick_coaching")


async def test_a_files_game_keeps_its_names_and_any_move_is_two_picks_away(club):
    stages = next(s for seed in range(99) if len(s := random_game("oware", seed)) > 84)
    record = file(stages[84], South="*Ama*", North="@everyone")
    card = await club.ask(club.alice, "analyse", record=record)
    await pick(club.alice, card, "Moves 25 to 49")
    await club.restart()
    last, following = stages[84].moves[41:43]
    await pick(club.alice, card, f"Move 42 · {'South' if last.isupper() else 'North'} · {last}")
    assert shows(card, stages[42]) and "🔵 \\*Ama\\* · 🔶 @\u200beveryone" in text(card)
    assert f"In the game, **{following}** was played here." in text(card)
    assert [label[0] for label in labels(card) if label.endswith("▸")] == [following]


@pytest.mark.parametrize("total", [1, 24, 25, 625, 2000])
def test_every_move_is_at_most_three_picks_away(total):
    reached = {total // 2}
    for _pick in range(3):
        boards = (StudyBoard(Cursor(1, number), new_game(), "A" * total) for number in reached)
        offered = [menu.options for board in boards for menu in views._jumps(board)]
        assert max(map(len, offered)) <= 25
        reached |= {option.value for options in offered for option in options}
    assert reached == set(range(total + 1))


async def test_an_erased_players_name_leaves_other_peoples_boards(club):
    await club.win(club.alice, club.bob)
    exported = await club.ask(club.carol, "export", game=1)
    stored = answer(await club.press_stale(club.carol, exported, "study_game:1:1"))
    record = "game.txt", await exported.attachments[0].read()
    cards = stored, await club.ask(club.carol, "analyse", record=record)
    assert all("bob" in text(card) for card in cards)
    await club.press_stale(club.bob, await club.ask(club.bob, "privacy"), "erase:1")
    for card in cards:
        await club.carol.click(card, label="Flip")
        assert "alice" in text(card) and "bob" not in text(card)
    assert "bob" not in str(club.sql("SELECT * FROM studies"))


async def test_steps_do_not_wait_and_only_the_last_of_them_is_searched(club, monkeypatch):
    card = await club.ask(club.alice, "analyse", moves="A b C d", variant="oware")
    searched, release, appraise = [], asyncio.Event(), coaching.appraise

    async def slow(ctx, who, state, **options):
        searched.append(state.moves)
        await release.wait()
        return await appraise(ctx, who, state, **options)

    monkeypatch.setattr(coaching, "appraise", slow)
    async with club.together():
        for number in (3, 2, 1):
            await club.press_stale(club.alice, card, f"study:1:{number}::0:1")
            await until(lambda n=number: searched and f"Move {n} of 4" in text(card))
            assert "Working out" in text(card)
        release.set()
    assert searched == ["AbC", "A"]
    assert shows(card, new_game("oware").play("A")) and "final lead" in text(card)


async def test_values_that_found_no_room_can_be_asked_for_again(club, monkeypatch):
    card = await club.ask(club.alice, "analyse", position=ENDGAME, variant="kalah")

    async def busy(*_args, **_options):
        raise Busy

    with monkeypatch.context() as patch:
        patch.setattr(coaching, "appraise", busy)
        await club.alice.click(card, label="Flip")
    await club.alice.click(card, label="Show values")
    assert "final lead" in text(card)


async def test_the_next_turning_point_is_before_the_move_that_gave_seeds_away(club):
    position = "0,0,0,0,2,1/0,0,0,0,1,0 0-0 n"
    card = await club.ask(club.alice, "analyse", position=position, moves="e E", variant="kalah")
    for label in ("Start", "Next turning point"):
        await club.alice.click(card, label=label)
    assert "Move 1 of 2" in text(card) and "A turning point" in text(card)
    await club.alice.click(card, label="Next turning point")
    assert "Move 2 of 2" in text(card) and "no turning point" in text(card)


async def test_a_move_that_the_boards_own_search_likes_is_no_turning_point(club, monkeypatch):
    position = "0,0,0,0,2,1/0,0,0,0,1,0 0-0 n"
    card = await club.ask(club.alice, "analyse", position=position, moves="e E", variant="kalah")
    await club.alice.click(card, label="Start")

    async def all_equal(_ctx, _who, state, **_options):
        return coaching.Appraisal([Analysis(pit, 0, False) for pit in state.legal_moves()])

    monkeypatch.setattr(coaching, "appraise", all_equal)
    await club.alice.click(card, label="Next turning point")
    assert "Move 2 of 2" in text(card) and "no turning point" in text(card)


async def test_a_rated_game_gets_no_values_or_turning_points_by_jumping(club):
    await (await club.start(variant="oware")).play("Ab")
    card = await club.ask(club.alice, "analyse", moves="A b C d E", variant="oware")
    await pick(club.alice, card, "Move 2 · North · b")
    assert "🔒" in text(card) and "final lead" not in text(card)
    assert "rated game" in private(await club.alice.click(card, label="Next turning point"))
