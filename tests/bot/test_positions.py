"""Positions that people set for each other, and a player's own mistakes coming back."""

from functools import partial
from unittest import mock

import pytest

from bot.chat import channels
from bot.learning.rules import judge, set_positions
from engine import new_game, search
from engine.search import Analysis
from storage import erasure
from storage.times import DAY
from tests.bot.test_puzzles import shown, solve
from tests.screen import alt, answer, custom_id, labels, pinged, press_pit, private, text

# A captures at once, and ends 4 seeds better than C.
START = "1,0,2,0,0,0/1,0,0,0,6,0 19-19 s"
SET = "Set for others"


@pytest.fixture(autouse=True)
def _quick(monkeypatch, quick_coaching):
    monkeypatch.setattr(judge, "POSITION_SECONDS", 0.5)


@pytest.fixture
async def club(club):
    await wait_for_the_search(club)
    return club


async def wait_for_the_search(club):
    """Nothing is judged until the worker has the compiled search."""
    while await club.env.bot.ctx.workers.run(0, partial(search.is_building, new_game(), 10)):
        pass


async def press_set(club, player=None, position=START):
    player = player or club.alice
    board = await club.ask(player, "analyse", position=position, variant="kalah")
    return await player.click(board, label=SET)


async def attempt(player, post, pit):
    question = answer(await player.click(post, label="Try it"))
    await press_pit(player, question, pit)
    return question


async def erase(club, player):
    card = await club.ask(player, "privacy")
    await player.click(card, custom_id="erase:0")
    await player.click(card, custom_id="erase:1")


async def lose(club):
    """Alice misses the capture, in a game that she then resigns."""
    table = await club.start(variant="kalah", rated=False)
    await table.both_move()
    await table.resign(club.alice)
    club.sql("UPDATE games SET start = ?, moves = 'C' WHERE id = ?", START, table.id)
    return table


async def practise(club, player):
    return await club.ask(player, "puzzle", variant="kalah")


@pytest.mark.parametrize(
    "margins, exact, best",
    [
        ((4, 2, 0), True, "A"),
        ((4, 4, 0, -2), True, "AB"),
        ((4, 4, 4, 0), True, ""),
        ((4,), True, ""),
        ((4, 2, 0), False, ""),
        ((4, 3, 0, 1), False, "AB"),
    ],
)
def test_a_best_move_must_stand_out(margins, exact, best):
    values = [Analysis(pit, margin, exact) for pit, margin in zip("ABCD", margins, strict=False)]
    assert judge.clearly_best(values, 48) == best


async def test_each_person_tries_once_and_the_setter_sees_who_tried_what(club):
    post = answer(await press_set(club))
    assert not post.ephemeral and not pinged(post) and "South to move" in alt(post)
    assert "already set" in private(await press_set(club))
    question = answer(await club.bob.click(post, label="Try it"))
    assert question.ephemeral and "**alice** will see your name and your move" in text(question)
    second_try = custom_id(question, "A · ")
    await press_pit(club.bob, question, "C")
    await club.press_stale(club.bob, question, second_try)
    assert "Not **C**. The best move is **A**." in text(question)
    await club.restart()
    assert "**A** is right" in text(await attempt(club.carol, post, "A"))
    await club.env.advance_time(set_positions.RECOUNT_EVERY)
    assert "Solved so far: 1" in text(post)
    results = private(await club.alice.click(post, label="Who tried"))
    assert "❌ **bob** · **C**" in results and "✅ **carol** · **A**" in results
    assert "Only the person who set" in private(await club.bob.click(post, label="Who tried"))
    assert "for the others" in private(await club.alice.click(post, label="Try it"))

    await erase(club, club.bob)
    assert club.sql("SELECT user_id FROM position_tries") == [(club.carol.id,)]
    assert "your one try" in private(await club.bob.click(post, label="Try it"))
    await erase(club, club.alice)
    assert "has closed" in private(await club.carol.click(post, label="Try it"))


async def test_a_solved_puzzle_is_set_with_its_own_answer(club):
    card = await club.ask(club.alice, "puzzle", variant="togyzkumalak")
    puzzle = shown(card)
    await solve(club, club.alice, card, puzzle)
    post = answer(await club.alice.click(card, label=SET))
    assert "forces a win within" in text(post)
    assert "is right" in text(await attempt(club.bob, post, puzzle.questions[0].best))


async def test_todays_puzzle_is_closed_to_someone_who_has_not_solved_it(club):
    puzzle = shown(card := await club.ask(club.alice, "puzzle"))
    await solve(club, club.alice, card)
    post = answer(await club.press_stale(club.alice, card, f"set_puzzle:{puzzle.id}"))
    assert "today's `/puzzle`" in private(await club.bob.click(post, label="Try it"))


async def test_many_tries_at_once_make_one_edit(club):
    post, pupils = answer(await press_set(club)), [club.join(f"pupil{n}") for n in range(6)]
    for pupil in pupils:
        await club.slash(pupil, "settings", boards="text")
    questions = [answer(await pupil.click(post, label="Try it")) for pupil in pupils]
    with mock.patch.object(channels, "edit", wraps=channels.edit) as edit:
        async with club.together():
            for pupil, question in zip(pupils, questions, strict=True):
                await press_pit(pupil, question, "A")
        await club.env.advance_time(set_positions.RECOUNT_EVERY)
    assert edit.call_count == 1 and "Solved so far: 6" in text(post)


async def test_the_count_is_kept_where_the_bot_cannot_post(club):
    club.deny("view_channel")
    post = answer(await press_set(club))
    await attempt(club.bob, post, "A")
    await club.env.advance_time(set_positions.RECOUNT_EVERY)
    assert "Solved so far: 1" in text(post)


async def test_a_rated_game_closes_the_position_to_its_player_when_they_try(club):
    post = answer(await press_set(club))
    question = answer(await club.bob.click(post, label="Try it"))
    table = await club.start(club.bob, club.carol, variant="kalah")
    club.sql("UPDATE games SET start = ? WHERE id = ?", START, table.id)
    assert "rated game" in private(await press_pit(club.bob, question, "A"))
    assert "rated game" in private(await club.bob.click(post, label="Try it"))
    assert club.sql("SELECT * FROM position_tries") == []


async def test_what_cannot_be_set_is_refused_in_private(club, monkeypatch):
    forced = "1,0,0,0,0,0/1,0,0,0,9,1 18-18 s"
    assert "No move is clearly best" in private(await press_set(club, position=forced))
    club.sql("INSERT INTO bars VALUES (?, ?, 0)", club.guild.id, club.bob.id)
    assert "barred" in private(await press_set(club, club.bob))
    monkeypatch.setattr(set_positions, "POSTS_A_DAY", 1)
    await press_set(club)
    await erase(club, club.alice)
    assert "1 position a day" in private(await press_set(club))
    elsewhere = club.guild.create_text_channel("games")
    await club.slash(club.manager, "server", channel=elsewhere, only_there=True)
    assert "keeps its games in" in private(await press_set(club, club.carol))


def test_the_weaker_search_judges_nothing_while_the_compiled_one_is_built(monkeypatch, tmp_path):
    with mock.patch("engine.search.loading._Job") as job:
        job.return_value.result.return_value = None
        monkeypatch.setattr(search, "_loader", search.Loader(tmp_path, 0, wait=False))
        with pytest.raises(judge.NotReady):
            judge.best_moves(new_game("kalah", START), 0.1)
        # On a host that can never build it, the weaker one is all there is.
        job.return_value.is_running.return_value = False
        assert judge.best_moves(new_game("kalah", START), 1) == "A"


async def test_a_mistake_comes_back_each_day_until_it_is_solved(club):
    await lose(club)
    assert "your own game" not in text(await practise(club, club.alice))
    await club.restart(down_for=DAY)
    assert club.sql("SELECT * FROM searched_games") == []
    assert "your own game" not in text(await practise(club, club.bob))
    card = await practise(club, club.alice)
    assert "From your own game" in text(card)
    await press_pit(club.alice, card, "C")
    assert "come back another day" in text(card) and "Study" in labels(card)
    await club.alice.click(card, label="Another puzzle")
    assert "your own game" not in text(card)

    await club.restart(down_for=DAY)
    card = await practise(club, club.alice)
    await press_pit(club.alice, card, "A")
    assert "**A** is right" in text(card)
    await club.restart(down_for=DAY)
    assert "your own game" not in text(await practise(club, club.alice))
    assert club.sql("SELECT * FROM puzzle_ratings") == []

    async with club.env.bot.ctx.db.read() as tx:
        exported = await erasure.everything_about(tx, club.alice.id)
    assert [row["best"] for row in exported["mistakes"]] == ["A"]
    await erase(club, club.alice)
    assert club.sql("SELECT * FROM mistakes") == []
