import pickle
import tracemalloc

import pytest

from engine import (
    Ban,
    EndReason,
    GameOverError,
    IllegalMoveError,
    MalformedMoveError,
    Outcome,
    PositionError,
    RulesError,
    Side,
    new_game,
)
from engine.solitaire import START, Halt, Solitaire
from engine.stages import stages
from engine.steps import (
    Capture,
    Drop,
    ExtraMove,
    LapLimit,
    Lift,
    NewTuzdyk,
    Pass,
    Spared,
    Sweep,
    Toll,
)
from tests.games import oware_without_captures

TUZDYKS = "1,2,t,4,5,6,7,8,22/9,t,7,6,5,4,3,2,1 35-35 s"
THREE_AT_H = "1,2,3,4,5,6,7,8,9/9,8,7,6,5,4,3,2,1 36-36 s"


@pytest.mark.parametrize("typed", ["7", 7, " ７", "g"])
def test_a_numbered_pit_is_played_by_its_number_and_stored_as_a_letter(typed):
    assert new_game("togyzkumalak").play_all([typed, typed]).moves == "Gg"


@pytest.mark.parametrize("typed", ["0", "6", "11", "F", "٣", True])
def test_a_numbered_game_lists_its_legal_moves_as_numbers(typed):
    with pytest.raises(MalformedMoveError, match="one of 1, 2, 3, 4, 5"):
        new_game("bestemshe").play(typed)


def test_a_pit_is_named_as_its_players_name_it():
    for rules, names in {"bestemshe": "2233", "mangala": "BBcb"}.items():
        assert "".join(map(new_game(rules).rules.pit_name, [1, "B", "c", 7])) == names


def test_a_new_tuzdyk_shows_from_the_stage_of_its_capture():
    move = new_game("togyzkumalak", THREE_AT_H).play(9).last_move
    assert (move.steps[0], move.steps[0].left) == (Lift(8, 8), 1)
    assert [stage.after.tuzdyk(Side.SOUTH) for stage in stages(move)] == [None, 16]


@pytest.mark.parametrize("typed", ["C", "c", " c ", "Ｃ", "ｃ\u3000"])
def test_a_pit_can_be_typed_any_way(typed):
    assert new_game().play(typed).notation() == "4,4,0,5,5,5/4,4,4,4,4,4 1-0 s"


@pytest.mark.parametrize("typed", ["", "3", "G", "CC", 2, None])
def test_a_malformed_move_lists_the_legal_ones(typed):
    with pytest.raises(MalformedMoveError, match="A, B, C, D, E, F"):
        new_game().play(typed)


@pytest.mark.parametrize(
    ("rules", "position", "pit", "ban"),
    [
        ("kalah", "4,4,0,5,5,5/4,4,4,4,4,4 1-0 s", "C", Ban.EMPTY),
        ("togyzkumalak", TUZDYKS, "C", Ban.TUZDYK),
        ("oware", "1,5,0,2,2,1/0,0,0,0,0,0 18-19 s", "A", Ban.MUST_FEED),
        ("walak-pussa:style=1909", "1,2,0,1,3,0,1/1,1,1,1,1,1,1 0-0 s", "A", Ban.SINGLE_SEED),
        ("walak-pussa:style=1909", "1,0,0,0,0,0,1/1,1,1,1,1,1,1 0-0 s", "G", Ban.LAST_SINGLE),
        ("walak-pussa:rounds=3", "4,2*,4,4,4,4,4/4,4,4,4,4,2*,x 8-0 n r2", "f", Ban.MARKED),
        ("walak-pussa:rounds=3", "4,2*,4,4,4,4,4/4,4,4,4,4,2*,x 8-0 n r2", "g", Ban.CLOSED),
    ],
)
def test_an_illegal_move_names_its_rule(rules, position, pit, ban):
    with pytest.raises(IllegalMoveError) as caught:
        new_game(rules, position).play(pit)
    assert (caught.value.letter, caught.value.ban) == (pit, ban)


def test_a_finished_game_has_an_outcome_and_takes_no_move():
    game = new_game("kalah", "0,0,0,0,0,1/1,0,0,8,0,4 22-12 s").play("F")
    assert game.outcome == Outcome(Side.NORTH, EndReason.EMPTY_ROW)
    with pytest.raises(GameOverError):
        game.play("a")


def test_a_position_that_returns_ends_the_game():
    game = new_game("oware", "0,0,0,0,0,1/0,0,0,0,0,1 23-23 s")
    while not game.is_over:
        game = game.play(game.legal_moves()[0])
    assert (len(game.moves), game.outcome) == (12, Outcome(None, EndReason.REPETITION))


@pytest.mark.parametrize(
    ("rules", "position", "pit", "ends_with"),
    [
        ("kalah", "1,0,0,0,0,1/1,0,0,0,0,0 0-0 s", "F", (Lift(5, 1), Drop(12), ExtraMove())),
        (
            "kalah",
            "1,0,0,0,0,1/1,0,0,0,3,0 0-0 s",
            "A",
            (Capture(1, 1, Side.SOUTH), Capture(10, 3, Side.SOUTH)),
        ),
        ("oware", "1,0,0,0,0,2/1,2,0,0,0,0 21-21 s", "F", (Spared(),)),
        ("congkak", "1,0,0,0,0,0,0/0,0,0,0,0,0,0 50-47 s", "A", (Pass(Side.NORTH),)),
        ("walak-pussa", "7,6,5,4,3,2,1/7,6,5,4,3,2,1 0-0 s", "A", (LapLimit(),)),
        ("togyzkumalak", TUZDYKS, "I", (Toll(2, 1, Side.NORTH), Toll(10, 2, Side.SOUTH))),
        ("togyzkumalak", THREE_AT_H, "I", (Capture(16, 3, Side.SOUTH), NewTuzdyk(16, Side.SOUTH))),
        ("mangala", "0,0,0,0,0,1/0,0,0,8,0,0 0-0 s", "F", (Sweep(9, 8, Side.SOUTH),)),
    ],
)
def test_a_move_reports_what_happened(rules, position, pit, ends_with):
    assert new_game(rules, position).play(pit).last_move.steps[-len(ends_with) :] == ends_with


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("chess", "Choose from kalah"),
        ("kalah:pits=7", "Its options are seeds, capture"),
        ("kalah:seeds=9", "3, 4, 5, 6"),
        ("oware:seeds=4", "It has none"),
        ("kalah:seeds=3,seeds=5", "twice"),
    ],
)
def test_bad_rules_name_the_way_out(text, says):
    with pytest.raises(RulesError, match=says):
        new_game(text)


@pytest.mark.parametrize(
    ("rules", "text", "says"),
    [
        ("kalah", "4,4,4", "Write it like"),
        ("kalah", "9" * 5000, "Write it like"),
        ("kalah", "4,4,4,4,4,4,4/4,4,4,4,4,4,4 0-0 s", "6 pits a side"),
        ("kalah", "200,0,0,0,0,0/1,0,0,0,0,0 0-0 s", "at most 200"),
        ("kalah", "1,0,0,0,0,0/0,0,0,0,0,0 0-0 s", "would not get to move"),
        ("kalah", "1,0,0,0,0,0/1,0,0,0,0,0 0-0 -", "every pit at 0"),
        ("kalah", "1,x,0,0,0,0/1,0,0,0,0,0 0-0 s", "several rounds"),
        ("kalah", "1,0,0,0,0,0/1,0,0,0,0,0 0-0 s r2", "no round 2"),
        ("oware", "1,0,0,0,0,0/1,0,0,0,0,0 25-21 s", "would not get to move"),
        ("congkak", "0,0,0,0,0,0,0/1,0,0,0,0,0,0 0-0 s", "would not get to move"),
        ("walak-pussa:rounds=2", "1,0,0,0,0,0,0/1,0,0,0,0,0,0 0-0 s", "exactly 56"),
        ("kalah", "4,4,4,4,4,4/4,4,4,4,4,4 0-0 s moves C", "has moves after it"),
        ("bestemshe", "1,t,1,1,1/1,1,1,1,1 0-0 s", "has no tuzdyks"),
        ("togyzkumalak", "t,t,1,1,1,1,1,1,1/1,1,1,1,1,1,1,1,1 0-0 s", "one tuzdyk at most"),
        ("togyzkumalak", "1,1,1,1,1,1,1,1,t/1,1,1,1,1,1,1,1,1 0-0 s", "never in its last"),
        ("togyzkumalak", "t,1,1,1,1,1,1,1,1/t,1,1,1,1,1,1,1,1 0-0 s", "same number"),
        ("togyzkumalak", "t,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0 9-0 -", "every pit at 0"),
    ],
)
def test_bad_positions_name_the_cause(rules, text, says):
    with pytest.raises(PositionError, match=says):
        new_game(rules, text)


@pytest.mark.parametrize("pit", range(14))
def test_seethaipandi_comes_home_only_from_a_seven(pit):
    end = Solitaire(pit).sow()
    if START.pits[pit] == 7:
        assert (end.halt, end.laps, end.position) == (Halt.HOME, 105, START)
    else:
        assert end.halt is Halt.EMPTY_PIT


def test_seethaipandi_lap_by_lap_is_the_same_sowing():
    stepped = Solitaire(0)
    for _ in range(15):
        stepped = stepped.sow(1)
    assert stepped.position == Solitaire(0).sow(15).position
    assert sorted(stepped.position.pits) == sorted(START.pits)


def test_the_stages_of_a_long_game_share_their_past_and_the_game_pickles():
    game = new_game("oware").play_all(oware_without_captures(1500))
    tracemalloc.start()
    stages = list(game.history())
    used, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # A copy of the past for each stage takes over 40 kB a move.
    assert used < 5000 * len(stages)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, copy.seen, len(copy.seen)) == (game, game.seen, 1500)
    assert game.rewind(700) == stages[700] and len(stages[700].seen) == 700
