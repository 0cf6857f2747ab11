"""No route to the engine helps in a rated game, and everything else stays open."""

from dataclasses import replace
from functools import partial

import pytest

from bot.services.computer import answers, guard
from bot.services.computer.nearness import Contest, Lookout
from engine import new_game
from engine.records import Record, write_record
from engine.starts import fair_starts
from tests.club import answer, buttons, enabled, press_pit, private, text
from tests.games import random_game

pytestmark = pytest.mark.usefixtures("quick_coaching")

STAGES = random_game("kalah", 2)
QUIET, VALUES = "too close to a rated game", "final lead"


def rated(game, own=False):
    return Contest("rated", 1, str(game.rules), next(game.history()).notation(), game.moves, own)


def is_closed(contest, game):
    return bool(Lookout([contest]).near(list(game.history()), len(game.moves))[0])


def typed(game, rules=None):
    return new_game(rules or str(game.rules), game.notation())


def mirrored(game):
    rows, _, turn = game.notation().split()
    return "/".join(rows.split("/")[::-1]) + " 0-0 " + "sn"[turn == "s"]


@pytest.mark.parametrize("rules", ["kalah", "oware", "congkak", "walak-pussa:rounds=3"])
def test_positions_before_and_after_a_rated_game_are_closed_to_anyone(rules):
    stages = random_game(rules, 3)
    contest = rated(stages[12])
    assert all(is_closed(contest, typed(stage)) for stage in stages[4:17])
    assert not any(is_closed(contest, typed(stage)) for stage in stages[:4])
    assert not any(is_closed(contest, stage) for stage in random_game(rules, 5)[:15])


def test_no_disguise_opens_a_position():
    contest, later = rated(STAGES[10]), STAGES[12]
    other_turn = replace(later, position=replace(later.position, turn=later.turn.other))
    for game in (
        new_game("kalah", mirrored(later)),
        typed(later, "avalanche"),
        typed(later, "walak-pussa:pits=6"),
        typed(other_turn),
    ):
        assert is_closed(contest, game)


def test_a_line_through_a_rated_game_stays_closed_and_for_its_players_to_the_end():
    assert is_closed(rated(STAGES[6]), STAGES[18]) and not is_closed(rated(STAGES[6]), STAGES[19])
    assert is_closed(rated(STAGES[6], own=True), STAGES[-2])


def test_a_classic_opening_is_closed_only_to_its_players_and_a_fair_start_to_all():
    assert is_closed(rated(STAGES[1], own=True), STAGES[0])
    assert is_closed(rated(STAGES[0], own=True), STAGES[3])
    assert not is_closed(rated(STAGES[1], own=True), new_game("oware"))
    assert not is_closed(rated(STAGES[6], own=True), STAGES[0])
    assert not is_closed(rated(STAGES[1]), STAGES[1])
    fair = new_game("kalah", fair_starts("kalah")[0])
    assert is_closed(rated(fair), fair)


def test_strangers_endgames_are_told_apart_by_their_stores():
    game = new_game("kalah", "1,0,2,0,0,0/0,1,0,1,0,0 20-23 s")
    alike = new_game("kalah", "1,0,2,0,0,0/0,1,0,1,0,0 30-13 s").play("A")
    assert is_closed(rated(game), typed(game.play("A")))
    assert not is_closed(rated(game), typed(alike)) and is_closed(rated(game, True), typed(alike))


async def test_a_best_line_stops_before_it_reaches_a_rated_game(pool):
    game = new_game("kalah", "0,1,0,0,2,1/1,0,2,0,0,1 20-20 s")
    (whole,) = await pool.run(1, partial(answers.lines, [(game, "F")], [], 5))
    reached = replace(rated(typed(game.play_all(whole[:2]))), ahead=0)
    (cut,) = await pool.run(1, partial(answers.lines, [(game, "F")], [reached], 5))
    assert len(whole) > 2 and cut == whole[:2]


async def test_analyse_keeps_quiet_for_a_friend_anywhere_until_the_game_is_over(club):
    table = await club.start()
    await table.jump_to(STAGES[8])
    later = STAGES[11]
    for options in (
        {"position": later.named_notation()},
        {"position": mirrored(STAGES[8]), "variant": "avalanche"},
        {"moves": STAGES[7].moves},
        {"record": ("game.txt", write_record(Record(later)).encode())},
    ):
        card = answer(await club.carol.user.slash("analyse", **options))
        assert QUIET in text(card) and VALUES not in text(card) and "Best" not in text(card)
        assert not [b for b in buttons(card) if b["style"] == 3]
        assert not [b for b in buttons(card) if b["label"] == "Play from here" and enabled(b)]
    club.sql("UPDATE games SET rated = 0, tournament_id = 1")
    assert QUIET in private(await club.slash(club.carol, "analyse", moves=later.moves))
    club.sql("UPDATE games SET tournament_id = NULL, rated = 1")
    await table.resign(club.bob)
    assert VALUES in private(await club.slash(club.bob, "analyse", moves=later.moves))


async def test_a_player_with_a_slow_rated_game_studies_and_plays_elsewhere(club):
    await (await club.start()).jump_to(STAGES[8])
    assert VALUES in private(await club.slash(club.alice, "analyse"))
    table = await club.play(first="opponent")
    assert not table["assisted"] and "at random" not in text(table.board)
    assert private(await club.alice.click(table.board, label="Hint")).startswith("💡")


async def test_the_computer_gives_nothing_to_copy_into_a_rated_opening(club):
    await (await club.start()).press("A")
    assert QUIET in private(await club.slash(club.bob, "analyse", moves="A"))
    assert VALUES in private(await club.slash(club.carol, "analyse", moves="A"))
    table = await club.play(club.bob, level=6)
    assert QUIET in private(await club.bob.click(table.board, label="Hint"))
    assert not table["assisted"]
    await table.press("A")
    assert "played at random" in text(table.board) and table["assisted"] and table.pits()


async def test_a_random_turn_does_not_depend_on_the_level(pool):
    game = STAGES[10]
    turn = partial(answers.turn, game, [rated(game)])
    turns = [
        [(await pool.run(1, partial(turn, level, seed))).letters for seed in range(6)]
        for level in (1, 3)
    ]
    assert turns[0] == turns[1] and len({each[0] for each in turns[0]}) > 1


async def test_a_game_set_up_before_a_rated_one_reaches_it_gives_nothing_either(club):
    card = await club.ask(club.carol, "analyse", moves=STAGES[9].moves)
    levels = answer(await club.carol.click(card, label="Play from here"))
    board = answer(await club.carol.click(levels, label="Level 2: Sprout"))
    await (await club.start()).jump_to(STAGES[8])
    assert STAGES[10].turn is not STAGES[9].turn
    await press_pit(club.carol, board, STAGES[10].moves[-1])
    assert "played at random" in text(board)


async def test_a_review_leaves_out_a_copy_of_a_rated_game(club):
    await (await club.start()).jump_to(STAGES[12])
    copy = await club.start(club.carol, club.manager, rated=False)
    await copy.jump_to(STAGES[14])
    await copy.resign(club.carol)
    card = answer(await club.carol.click(copy.board, label="Review"))
    assert "11 positions are left out" in text(card)
    retries = [b["custom_id"] for b in buttons(card) if b["label"] == "Try again"]
    assert all(int(each.split(":")[2]) < 4 for each in retries)
    stale = await club.press_stale(club.carol, card, f"guess:{copy.id}:12:{STAGES[13].moves[-1]}:A")
    assert QUIET in private(stale)


async def test_a_rated_game_is_found_among_many(club, monkeypatch):
    monkeypatch.setattr(guard, "FOLLOWED", 1)
    await (await club.start(club.carol, club.manager)).play(random_game("kalah", 5)[4].moves)
    await (await club.start()).play(STAGES[12].moves)
    for asker, stage in ((club.alice, STAGES[18]), (club.join("dave"), STAGES[13])):
        assert QUIET in private(await asker.user.slash("analyse", position=stage.named_notation()))


async def test_help_with_ones_own_game_against_the_computer_marks_it(club):
    table = await club.play()
    await table.jump_to(next(stage for stage in STAGES[10:] if stage.turn == 0))
    later = STAGES[len(table["moves"]) + 2].named_notation()
    await club.slash(club.alice, "analyse", variant="oware")
    await club.slash(club.bob, "analyse", position=later)
    assert not table["assisted"]
    said = private(await club.alice.user.slash("analyse", position=later))
    assert VALUES in said and f"your game {table.id}" in said and table["assisted"]


async def test_copying_the_computers_moves_from_another_game_marks_it_too(club):
    stage = next(a for a in STAGES[10:] if a.turn == 0)
    kept, other = await club.play(), await club.play(level=2, first="opponent")
    await kept.jump_to(stage)
    before = STAGES[len(stage.moves) - 1]
    assert before.turn == 1 and not kept["assisted"]
    await other.jump_to(before)
    await other.press(stage.moves[-1])
    assert kept["assisted"] and not other["assisted"]
