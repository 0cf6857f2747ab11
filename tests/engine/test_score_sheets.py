"""Togyzkumalak and Bestemshe as their own players and sites write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import RecordError, RulesError, new_game
from engine.game import fitting_games
from engine.notation import position_and_moves
from engine.records import Cause, Record, list_games, read_record, write_score_sheet
from tests.games import random_game

SHEET = "1. 43(10) 43(10) 2. 77 88(22) 3. 23(12) 13X 4. 92 58(28)"
MOVES = "DdGhBaIe"
TOGYZ = '[Variant "Togyzqumalaq"]\n'
SITE = '[Event "?"]\n[Site "PlayOK"]\n[White "Aigerim"]\n[Black "Bolat"]\n[Result "0-1"]\n\n'
ATSYRAU = "0,0,0,0,0,0,0,0,0/1,0,0,0,0,0,0,0,3 80-78 n"


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SITE + SHEET.replace("2. ", "2.\r\n") + " 0-1",
        SHEET.replace("(", " ( ").replace("X", " x") + " 0:1",
        SHEET.replace("X", "\u0445(25)"),
        SHEET.replace("X", "\u0445").encode("cp1251"),
        SHEET.replace("X", "\u0425").encode("cp1251"),
        (SITE + SHEET.replace("X", "\u0445")).encode("cp1251"),
        SHEET.replace("X", "×").encode("cp1252"),
        SHEET.replace(". ", ") "),
        SHEET.replace("77", "77! (55 12) {or 66}"),
        "43 43 77 88 23 13 92 58",
        "1\t43\t43\n2\t77\t88\n3\t23\t13\n4\t92\t58",
        "1 43 2 43 3 77 4 88 5 23 6 13 7 92 8 58",
        "43; 43; 77; 88; 23; 13x; 92; 58",
        "1. d1g2 f2c1 2. g1c2 b2h1 3. b1g2 i2c1 4. i1b1 e2h1",
        MOVES,
        TOGYZ + "4-3 4-3 7-7 8-8 2-3 1-3 9-2 5-8",
        TOGYZ + "4 4 7 8 2 1 9 5",
        '[Variant "Тоғызқұмалақ"]' + SHEET,
    ],
)
def test_each_way_to_write_a_game(text):
    record = read_record(text)
    assert (record.game, record.notes) == (new_game("togyzkumalak").play_all(MOVES), ())


def test_a_table_may_run_past_the_numbers_that_are_also_moves():
    game = random_game("togyzkumalak", 1)[40]
    table = write_score_sheet(Record(game)).replace(".", "")
    assert read_record(table).game == game


@pytest.mark.parametrize(
    ("right", "wrong", "cause", "culprit"),
    [
        ("77", "76", Cause.WRONG_LANDING, "76"),
        ("77", "67", Cause.WRONG_LANDING, "67"),
        ("(22)", "(12)", Cause.WRONG_TOTAL, "(12)"),
        ("77", "77(11)", Cause.WRONG_TOTAL, "(11)"),
        ("77", "77x", Cause.NO_TUZDYK, "x"),
        ("92", "9", Cause.NOT_A_PAIR, "9"),
        ("92", "90", Cause.NOT_A_PAIR, "90"),
        ("92", "922", Cause.NOT_A_PAIR, "922"),
        ("92", "b", Cause.NOT_A_MOVE, "b"),
        ("92", "34", Cause.ILLEGAL_MOVE, "34"),
    ],
)
def test_a_slip_is_named_with_its_place(right, wrong, cause, culprit):
    moves = SHEET.replace(right, wrong)
    for head, line in (("", 1), (SITE, 7), (TOGYZ, 2)):
        with pytest.raises(RecordError) as refused:
            read_record(head + moves)
        remark = refused.value.remark
        column = moves.index(culprit, SHEET.index(right)) + 1
        assert (remark.cause, remark.line, remark.column) == (cause, line, column)
        assert repr(culprit) in str(remark) or cause is Cause.ILLEGAL_MOVE


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (TOGYZ + "g1e2", "that pit plays g1d2"),
        (TOGYZ + "1. 65-87", "'65-87' is not a move"),
        (TOGYZ + "1 43 43\n2 77\n3 23 13", "'23' is out of step"),
        (TOGYZ + "G ; hi", "could be a comment"),
        ("1. 21(6) 21(6) 2. 44 13", "that pit plays 12"),
        ('[Rules "kalah"] 3x', "'x' is not a pit"),
        *((text, "names no rules") for text in ("21", "3 6 12", "f1c2", "1 C 2 F", "a high tide")),
    ],
)
def test_what_is_doubtful_is_refused(text, says):
    with pytest.raises(RecordError, match=says):
        read_record(text)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("21(6)", "bestemshe"),
        ("15", "bestemshe"),
        ("21(10)", "togyzkumalak"),
        (SITE + "21", "togyzkumalak"),
        (SITE + "0-1", "togyzkumalak"),
        ('[FEN "5S,5S,5S,5S,5S/5S,5S,5S,5S,5S 0 0 S 1"] 2', "bestemshe"),
    ],
)
def test_a_record_that_can_be_one_game_only(text, rules):
    assert read_record(text).game.rules.name == rules


def test_a_download_of_hundreds_of_games():
    game = random_game("togyzkumalak", 2)[-1]
    one = write_score_sheet(
        Record(game, {"Site": "PlayOK", "South": "Aigerim", "Event": "x" * 900})
    )
    games = list_games(one.split("\n", 1)[1].encode() * (310_000 // len(one)))
    assert len(games) > 100
    assert (games[-1].read().game, games[-1].tags["South"]) == (game, "Aigerim")


def test_a_sheet_is_written_as_its_players_do():
    game = new_game("togyzkumalak").play_all(MOVES)
    tags = {"South": "Aigerim", "North": "Bolat", "Result": "0-1", "Variant": "Standard"}
    assert write_score_sheet(Record(game, tags)) == (
        '[Variant "Togyzkumalak"]\n[White "Aigerim"]\n[Black "Bolat"]\n[Result "0-1"]\n\n'
        f"{SHEET} 0-1\n"
    )
    ended = Record(new_game("togyzkumalak", ATSYRAU).play(1))
    assert write_score_sheet(ended).endswith("\n1... 12 0-1 {zero}\n")
    with pytest.raises(RulesError, match="no score sheet"):
        write_score_sheet(Record(new_game("mangala")))


@pytest.mark.parametrize("rules", ["togyzkumalak", "bestemshe"])
def test_a_sheet_round_trips_from_any_start(rules):
    for seed in range(6):
        stages = random_game(rules, seed)
        game = new_game(rules, stages[seed].notation()).play_all(stages[-1].moves[seed:])
        back = read_record(write_score_sheet(Record(game)))
        assert (back.game, back.notes) == (game, ())


@pytest.mark.parametrize("total", [82, 85])
def test_the_last_total_may_count_the_sweep(total):
    start = '[Position "3,0,0,0,0,0,0,0,1/1,0,0,0,0,0,0,0,2 80-75 s"]'
    assert read_record(f"{start} 91({total}) 1-0").game.position.stores == (85, 77)


@pytest.mark.parametrize(
    "text",
    [
        "2,T,24S,2S,9S,3S,9S,S/2S,11S,2S,t,2,9S,9S,4S 30 39 N 16",
        "2-11-2-t-0-0-9-9-4-1-9-3-9-2-24-t-0-0-30-39-N",
    ],
)
def test_other_programs_positions(text):
    ours = "2,11,2,t,0,0,9,9,4/1,9,3,9,2,24,t,0,0 30-39 n"
    assert fitting_games(text) == [new_game("togyzkumalak", ours)]


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("position startpos moves Cd", (None, "Cd")),
        ("`Startpos  moves C d`", (None, "C d")),
        ("position startpos", (None, "")),
        ("position fen 4-4-S moves Cd", ("4-4-S", "Cd")),
        ("kalah 4,4/4,4 0-0 s moves", ("kalah 4,4/4,4 0-0 s", "")),
    ],
)
def test_an_engines_line_is_a_position_and_moves(line, parts):
    assert position_and_moves(line) == parts


_PIECES = [*"12790-.;:()xGi ٧\n", "76", "98 ", "(10)", "1 ", "g1d2", "1-0", "82-80", SHEET]


@settings(max_examples=300)
@given(st.sampled_from(["", SITE, TOGYZ]), st.lists(st.sampled_from(_PIECES), max_size=8))
def test_any_jumble_is_read_or_refused_at_its_true_place(head, pieces):
    text = head + "".join(pieces)
    try:
        remarks = read_record(text).notes
    except RecordError as error:
        remarks = [error.remark]
    for remark in remarks:
        rest = "\n".join(text.splitlines()[remark.line - 1 :])[remark.column - 1 :]
        assert rest.startswith(remark.text) or rest.startswith('[Result "' + remark.text)
