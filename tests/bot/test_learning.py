"""Lessons, rules and help."""

import pytest

from bot.commands import COMMANDS
from bot.views.curriculum import COURSES
from bot.views.guide import RULES
from bot.views.variants import NAMES
from engine import VARIANTS, new_game
from tests.club import answer, press_pit, private, text


def sort_pits(lesson):
    game = new_game(lesson.rules, lesson.position)
    after = {pit: game.play(pit) for pit in game.legal_moves()}
    right = [pit for pit, end in after.items() if lesson.goal(end.last_move, end)]
    return right, [pit for pit in after if pit not in right]


def test_every_game_has_a_name_its_rules_and_a_course():
    assert set(VARIANTS) == set(NAMES) == set(RULES) == set(COURSES)


@pytest.mark.parametrize("variant", COURSES)
async def test_each_lesson_agrees_with_the_engine_and_leads_to_a_game(club, variant):
    card = await club.ask(club.alice, "learn", variant=variant)
    assert card.ephemeral
    for lesson in COURSES[variant]:
        game = new_game(lesson.rules, lesson.position)
        assert game.rules.name == variant and sum(game.position.places) == sum(
            game.rules.start.pits
        )
        right, wrong = sort_pits(lesson)
        assert right and bool(wrong) == bool(lesson.nudge)
        assert lesson.task in text(card)
        if wrong:
            await press_pit(club.alice, card, wrong[0])
            assert lesson.nudge in text(card) and f"sowed {wrong[0]}" in text(card)
            await club.alice.click(card, label="Try again")
        await press_pit(club.alice, card, right[0])
        assert lesson.moral in text(card) and card.attachments[0].filename == "board.gif"
        if lesson is not COURSES[variant][-1]:
            await club.alice.click(card, label="Next")

    board = answer(await club.alice.click(card, label="Play level 1"))
    assert f"{NAMES[variant]} · Level 1" in text(board) and not board.ephemeral


async def test_the_rules_of_this_very_game_are_one_press_from_its_board(club):
    table = await club.start(variant="walak-pussa:style=1909", rounds=2)
    shown = answer(await club.carol.click(table.board, label="Rules"))
    assert shown.ephemeral and shown.attachments
    for says in ("Sri Lanka", "rules of 1909", "closed with a straw", "Three families"):
        assert says in text(shown)
    await club.carol.click(shown, label="Learn by playing")
    assert "Learn Walak-pussa, step 1" in text(shown)


async def test_rules_default_to_the_servers_game(club):
    await club.slash(club.manager, "server", variant="oware")
    assert "West Africa" in private(await club.slash(club.alice, "rules"))


async def test_help_begins_with_how_to_play_and_names_every_command(club):
    said = private(await club.slash(club.alice, "help"))
    assert "`/challenge`" in said.splitlines()[0]
    assert [c.name for c in COMMANDS if f"`/{c.name}`" not in said] == ["help"]
