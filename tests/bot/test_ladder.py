"""Climbing the computer's levels."""

from itertools import count

from tests.games import random_game
from tests.screen import answer, labels, text


async def beat(table, rules="kalah"):
    """The last move of a game that South wins with it."""
    games = (random_game(rules, seed) for seed in count())
    *_, before, end = next(g for g in games if g[-1].outcome.winner == 0 == g[-2].turn)
    await table.jump_to(before)
    await table.press(end.moves[-1])


async def test_a_bare_play_begins_at_level_1_and_continues_with_ones_game_and_level(club):
    assert "Kalah · Level 1" in text(await club.ask(club.alice, "play"))
    await beat(await club.play(variant="oware", level=2), "oware")
    await club.restart()
    assert "Oware · Level 3" in text(await club.ask(club.alice, "play"))
    assert "Kalah · Level 1" in text(await club.ask(club.alice, "play", variant="kalah"))


async def test_a_win_offers_the_next_level_and_shows_on_the_profile(club):
    table = await club.play()
    await beat(table)
    assert "not listed" not in text(table.board)
    assert "Level 2" in text(answer(await club.alice.click(table.board, label="Play level 2")))
    assert "Kalah · ●○○○○○ · level 1 of 6" in text(await club.ask(club.alice, "profile"))


async def test_a_loss_and_the_top_level_offer_no_next_level(club):
    lost, top = await club.play(), await club.play(level=6)
    await lost.press("A")
    await lost.resign(club.alice)
    await beat(top)
    assert labels(lost.board)[0] == labels(top.board)[0] == "Rematch"


async def test_a_win_that_is_not_listed_says_why(club):
    table = await club.play()
    await club.alice.click(answer(await table.choose(club.alice, "Hint")), label="Show the hint")
    await beat(table)
    assert "not listed, because you had a hint" in text(table.board)
    assert "no level beaten yet" in text(await club.ask(club.alice, "profile"))


async def test_a_bare_play_gives_the_level_earned_whichever_was_opened_last(club):
    await beat(await club.play(level=2))
    for level in (6, 1):
        table = await club.play(level=level)
        await (beat(table) if level == 1 else table.press("A"))
        assert "Kalah · Level 3" in text(await club.ask(club.alice, "play", first="me"))
