"""The engine keeps out of a player's own rated games, and troubles nobody else."""

import random
import re

import pytest

from engine import new_game, search
from engine.records import Record, write_record
from engine.starts import start_of_the_day
from storage.times import DAY
from tests.bot.test_duel import enter
from tests.bot.test_tournaments import Night
from tests.games import random_game
from tests.screen import answer, buttons, enabled, press_pit, private, text
from tests.table import Table

pytestmark = pytest.mark.usefixtures("quick_coaching")

STAGES = random_game("kalah", 2)
QUIET, VALUES = "the computer keeps quiet", "final lead"


def mirrored(state):
    rows, _, turn = state.notation().split()
    return "/".join(rows.split("/")[::-1]) + " 0-0 " + "sn"[turn == "s"]


async def is_closed(player, **options):
    card = answer(await player.user.slash("analyse", **options))
    assert (QUIET in text(card)) != (VALUES in text(card))
    assert (QUIET in text(card)) != ("Position:" in text(card))
    if QUIET in text(card):
        assert "Best" not in text(card) and not [b for b in buttons(card) if b["style"] == 3]
        assert not [b for b in buttons(card) if b["label"] == "Play from here" and enabled(b)]
    return QUIET in text(card)


async def rated_game(club, moves):
    table = await club.start()
    await table.play(moves)
    return table


async def beaten(club, table):
    """Whether the leaderboard lists a win in this game against the computer."""
    club.sql(
        """UPDATE games SET result = 'south', reason = 'resigned', finished_at = 1, mover_id = NULL
        WHERE id = ?""",
        table.id,
    )
    board = await club.ask(club.manager, "leaderboard", period="computer")
    return table.south.name in text(board)


async def test_a_player_gets_no_help_on_their_own_position_or_on_lines_through_it(club):
    table = await rated_game(club, STAGES[8].moves)
    for options in (
        {"position": STAGES[8].named_notation()},
        {"position": mirrored(STAGES[8]), "variant": "kalah"},
        {"moves": STAGES[20].moves},
        {"record": ("game.txt", write_record(Record(STAGES[11])).encode())},
    ):
        assert await is_closed(club.alice, **options) and await is_closed(club.bob, **options)
    assert not await is_closed(club.alice, moves=STAGES[7].moves)
    await table.resign(club.bob)
    assert not await is_closed(club.bob, moves=STAGES[8].moves)


async def test_to_anyone_else_only_the_very_position_is_closed_and_not_in_the_opening(club):
    table = await rated_game(club, STAGES[3].moves)
    assert not await is_closed(club.carol, moves=STAGES[3].moves)
    await table.play(STAGES[8].moves[3:])
    assert await is_closed(club.carol, moves=STAGES[8].moves)
    assert await is_closed(club.carol, position=STAGES[8].named_notation())
    for near in (STAGES[7], STAGES[9]):
        assert not await is_closed(club.carol, moves=near.moves)


async def test_a_rated_game_at_the_classic_start_closes_no_line(club):
    await club.start()
    assert await is_closed(club.alice) and await is_closed(club.alice, moves="A")
    assert not await is_closed(club.alice, moves="Ab")
    table = await club.play()
    await table.press("A")
    assert "**alice** to move" in text(table.board)


async def test_positions_one_move_on_are_closed_to_the_players_alone(club):
    await rated_game(club, STAGES[8].moves)
    for after in map(STAGES[8].play, STAGES[8].legal_moves()):
        pasted = after.named_notation()
        assert await is_closed(club.alice, position=pasted)
    assert await is_closed(club.bob, position=pasted, moves=after.legal_moves()[0])
    assert not await is_closed(club.carol, position=pasted)


async def test_an_unrated_tournament_game_is_guarded(club):
    night = await Night(club).open(4)
    await night.start()
    table = night.tables()[0]
    for _ in range(5):
        await table.press(table.pits()[0])
    club.sql("UPDATE games SET rated = 0")
    state = new_game(table["rules"], table["start"]).play_all(table["moves"])
    after = state.play(state.legal_moves()[0])
    assert await is_closed(table.south, position=state.named_notation())
    assert await is_closed(table.south, position=after.named_notation())
    assert await is_closed(club.carol, position=state.named_notation())
    assert not await is_closed(club.carol, position=after.named_notation())


async def test_positions_one_move_on_in_the_duel_are_closed(club):
    async def is_refused(player, state):
        after = state.play(state.legal_moves()[-1])
        card = await club.ask(player, "analyse", position=after.named_notation())
        return "a duel that" in text(card) and "Position:" not in text(card)

    start = new_game("kalah", start_of_the_day("kalah", club.now // DAY))
    assert await is_refused(club.alice, start)
    board = await enter(club, club.alice)
    state = start
    while state.moves == state.moves.upper():
        await press_pit(club.alice, board, state.legal_moves()[0])
        state = start.play_all(club.sql("SELECT moves FROM games")[0][0])
    assert await is_refused(club.alice, state) and not await is_refused(club.bob, state)


async def test_play_from_here_is_refused_once_a_rated_game_has_come_to_the_position(club):
    card = await club.ask(club.alice, "analyse", moves="Ab")
    levels = answer(await club.alice.click(card, label="Play from here"))
    await rated_game(club, "A")
    assert QUIET in private(await club.alice.click(levels, label=buttons(levels)[0]["label"]))
    assert club.sql("SELECT count(*) FROM games") == [(1,)]


async def test_the_computer_does_not_answer_a_move_tried_out_for_a_rated_game(club):
    rated = await rated_game(club, "C")
    table = await club.play()
    await table.play("CF")
    assert table["moves"] == "CF" and "The computer is waiting" in text(table.board)
    await rated.press("F")
    await club.env.advance_time(60)
    assert "**alice** to move" in text(table.board)


async def test_the_computer_does_not_prepare_a_players_answer_to_their_opponents_move(club):
    await rated_game(club, "Aa")
    table = await club.play(club.bob)
    await table.jump_to(new_game().play_all("Aa"))
    await table.press("F")
    assert len(table["moves"]) == 3 and "The computer is waiting" in text(table.board)


async def test_a_best_line_stops_where_it_reaches_the_players_rated_game(club):
    whole = text(await club.ask(club.alice, "analyse"))
    await rated_game(club, "C")
    assert "Best line: South\u00a0C F" in whole
    assert "Best line" not in text(await club.ask(club.alice, "analyse"))


async def test_a_stranger_who_follows_a_rated_game_is_played_in_earnest_and_listed(club):
    await rated_game(club, "AaF")
    # Level 3 searches to a fixed depth, so its answer is the same on a busy machine.
    table, state = await club.play(club.carol, level=3), new_game().play_all("AaF")
    await table.jump_to(new_game().play_all("Aa"))
    club.env.bot.ctx.rng.seed(1)
    await table.press("F")
    earnest = search.choose_turn(state, 3, random.Random(1).getrandbits(32))
    assert table["moves"] == state.play_all(earnest).moves
    assert await beaten(club, table)


async def test_a_stranger_gets_a_hint_on_the_position_of_a_rated_game(club):
    stage = next(each for each in STAGES[10:] if each.turn == 0)
    await rated_game(club, stage.moves)
    table = await club.play(club.carol)
    await table.jump_to(stage)
    asked = answer(await club.carol.click(table.board, label="Hint"))
    await club.carol.click(asked, label="Show the hint")
    assert text(asked).startswith("💡")


async def test_the_computer_waits_rather_than_answer_its_opponents_rated_game(club):
    rated = await rated_game(club, "A")
    table = await club.play(club.bob, level=6)
    await table.press("A")
    await club.env.advance_time(600)
    assert table["moves"] == "A" and "The computer is waiting" in text(table.board)
    await rated.press("f")
    await club.env.advance_time(60)
    assert "**bob** to move" in text(table.board) and await beaten(club, table)


async def test_a_hint_is_refused_on_a_line_through_ones_own_rated_game(club):
    await rated_game(club, "C")
    table = await club.play()
    await table.press("C")
    assert QUIET in private(await club.alice.click(table.board, label="Hint"))
    assert await beaten(club, table)


@pytest.mark.parametrize(("label", "yes"), [("Hint", "Show the hint"), ("Undo", "Undo")])
@pytest.mark.parametrize("is_sure", [True, False])
async def test_a_player_is_asked_before_help_takes_a_game_off_the_leaderboard(
    club, label, yes, is_sure
):
    table = await club.play()
    await table.press("A")
    asked = answer(await table.choose(club.alice, label))
    assert "won't count on the leaderboard" in text(asked) and table["moves"]
    await club.alice.click(asked, label=yes if is_sure else "Keep playing")
    assert bool(table["moves"]) != (is_sure and label == "Undo")
    assert await beaten(club, table) != is_sure


@pytest.mark.parametrize("is_sure", [True, False])
async def test_studying_a_games_very_position_asks_first(club, is_sure):
    table = await club.play()
    await table.press("A")
    for moves in (table["moves"][:1], table["moves"] + table.pits()[0]):
        assert VALUES in text(await club.ask(club.alice, "analyse", moves=moves))
    assert VALUES in text(await club.ask(club.bob, "analyse", moves=table["moves"]))
    card = await club.ask(club.alice, "analyse", moves=table["moves"])
    assert f"Your game {table.id}" in text(card) and VALUES not in text(card)
    if is_sure:
        await club.alice.click(card, label="Show values")
        assert VALUES in text(card)
    assert await beaten(club, table) != is_sure


async def test_a_bare_analyse_and_a_review_after_a_rematch_leave_a_game_listed(club):
    first = await club.play(first="opponent")
    await first.press(first.pits()[0])
    await first.resign(club.alice)
    await club.alice.click(first.board, label="Rematch")
    assert VALUES in text(await club.ask(club.alice, "analyse"))
    assert "Review of game" in private(await club.alice.click(first.board, label="Review"))
    assert await beaten(club, Table(club, first.id + 1, club.alice, club.alice))


async def test_a_review_leaves_out_a_copy_of_a_rated_game_and_gives_no_figure_for_it(club):
    await club.slash(club.alice, "settings", boards="text")
    await rated_game(club, STAGES[6].moves)
    copy = await club.start(club.alice, club.carol, rated=False)
    await copy.jump_to(STAGES[12])
    await copy.resign(club.carol)
    card = answer(await club.alice.click(copy.board, label="Review"))
    assert "7 positions are left out" in text(card)
    assert re.findall(r"after move (\d+)", text(card)) == list("012345")
    stale = await club.press_stale(club.alice, card, f"guess:{copy.id}:6:{STAGES[7].moves[-1]}:A")
    assert QUIET in private(stale)
    assert "left out" not in private(await club.carol.click(copy.board, label="Review"))


async def test_an_older_game_with_the_same_opening_is_still_reviewed(club):
    old = await club.start(rated=False)
    await old.jump_to(STAGES[12])
    await old.resign(club.bob)
    await club.env.advance_time(60)
    await rated_game(club, STAGES[2].moves)
    assert "2 positions are left out" in private(await club.alice.click(old.board, label="Review"))
