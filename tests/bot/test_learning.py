"""Lessons, rules and help."""

import pytest

from bot import features
from bot.games.rules.variants import NAMES, READY_MADE, pit_name
from bot.games.views.rulebook import ORIGINS
from bot.learning.views.curriculum import COURSES
from engine import VARIANTS, new_game
from tests.screen import answer, buttons, enabled, labels, press_pit, private, text


def sort_pits(lesson):
    game = new_game(lesson.rules, lesson.position)
    after = {pit: game.play(pit) for pit in game.legal_moves()}
    right = [pit for pit, end in after.items() if lesson.goal(end.last_move, end)]
    return right, [pit for pit in after if pit not in right]


def test_every_game_has_a_name_its_rules_and_a_course():
    assert set(VARIANTS) == set(NAMES) == set(ORIGINS) == set(COURSES)
    assert set(VARIANTS) <= set(READY_MADE)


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
            assert lesson.nudge in text(card) and f"sowed {pit_name(game.rules, wrong[0])}" in text(
                card
            )
            await club.alice.click(card, label="Try again")
        await press_pit(club.alice, card, right[0])
        assert lesson.moral in text(card) and card.attachments[0].filename == "board.gif"
        if lesson is not COURSES[variant][-1]:
            await club.alice.click(card, label="Next")

    seeds = sum(new_game(variant).position.places)
    assert f"more seeds than your opponent. {seeds // 2 + 1} of the {seeds} are" in text(card)
    board = answer(await club.alice.click(card, label="Play level 1"))
    assert f"{NAMES[variant]} · Level 1" in text(board) and not board.ephemeral
    assert ("A fair start" in text(board)) == (variant in ("congkak", "avalanche"))


async def test_the_rules_of_this_very_game_are_one_press_from_its_board(club):
    table = await club.start(variant="walak-pussa:style=1909", rounds=2)
    shown = answer(await club.carol.click(table.board, label="Rules"))
    assert shown.ephemeral and shown.attachments
    for says in ("Sri Lanka", "eat the pit just beyond", "Only the last count decides"):
        assert says in text(shown)
    await club.carol.click(shown, label="Learn by playing")
    assert "Learn Walak-pussa, step 1" in text(shown)


async def test_a_game_under_way_has_its_rules_behind_why_and_more(club):
    table = await club.start(variant="oware")
    await table.both_move()
    for label in ("Why?", "More", "Text"):
        card = answer(await table.choose(club.carol, label))
        assert "West Africa" in private(await club.carol.click(card, label="Rules"))


async def test_rules_default_to_the_servers_game(club):
    await club.slash(club.manager, "server", variant="oware")
    assert "West Africa" in private(await club.slash(club.alice, "rules"))


async def test_help_is_a_front_door_to_each_game(club):
    card = await club.ask(club.alice, "help")
    assert card.ephemeral and "</games:" in text(card)
    await club.alice.click(card, label="Board marks")
    assert "dashed ring" in text(card)
    await club.alice.click(card, label="Back")
    await club.alice.click(card, label="The games")
    assert labels(card) == [*NAMES.values(), "Back"]
    await club.alice.click(card, label="Oware")
    assert "West Africa" in text(card)
    assert "Oware · Level 1" in text(answer(await club.alice.click(card, label="Play level 1")))


async def test_help_mentions_every_command_by_its_id_also_after_a_restart(club):
    await club.restart()
    card, said = await club.ask(club.alice, "help"), ""
    await club.alice.click(card, label="All commands")
    while enabled(next(each for each in buttons(card) if each["label"] == "Next")):
        said += text(card)
        await club.alice.click(card, label="Next")
    ids = {command.name: command.id for command in await club.env.bot.tree.fetch_commands()}
    assert [
        c.name for c in features.COMMANDS if f"</{c.name}:{ids[c.name]}>" not in said + text(card)
    ] == []
    with club.locale("ja"):
        assert f"</games:{ids['games']}>（対局一覧）" in private(
            await club.slash(club.alice, "help")
        )
