"""Records as other programs write them, and as people annotate them."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Ban, PositionError, RecordError, Side, new_game
from engine.errors import Flaw
from engine.game import fitting_games
from engine.records import Cause, Record, list_games, read_record, write_record
from tests.games import random_game, random_games

KALAH, OWARE = '[Rules "kalah"]\n', '[Variant "Oware Abapa"]\n'
LAST_MOVE = KALAH + '[Position "0,0,0,0,0,1/1,0,0,0,0,0 0-9 s"]\n'


@pytest.mark.parametrize(
    "moves",
    [
        "3 6 9",
        "3-6 9",
        "1. 3-6 2. 9",
        "1) 3, 6\n2) 9 *",
        "1.C! 2.F?! $14 (2.A {no)} (2.B) 3.b is worse) 3.b +-",
        "1.C 2.F ; a bad move (really\n3.b",
        "C F\n; bad\n% ace\n# fed\nb",
        "C F {two\n[lines] 1-0} b",
        "C; F; b;",
        "CF; b",
        "1.) C; F {so; then} b",
        "C-F b",
        "1 C 2 F 3 b",
        "1C2F3b",
        "1. C F 1... b",
        "①Ｃ ②Ｆ‼ ③ｂ｛良い｝",
        "C\u200b F\u00a0b\x1a",
        "c1a2 f1c2 e2a1",
        "1. c1-a2 { [%clk 0:05:00] } 2. f1xc2 3. e2a1",
    ],
)
def test_each_way_to_write_moves(moves):
    record = read_record(KALAH + moves)
    assert (record.game.moves, record.notes) == ("CFb", ())


@pytest.mark.parametrize(
    "text",
    [
        '[Rules "oware"][South "Ann"] F f',
        '[ Rules\n"oware" ] {a comment}\n[South"Ann"] ; another\nF f',
        'F f\n[South "Ann"]\n[Rules "oware"]',
        '[Rules "oware"]\nF f\n[South "Ann"]',
        '[Variant "Oware"]\n[P1 "Ann"]\n[Result "?"]\n1. f1c2 a2d1',
        '[Variant "Standard"]\n[Rules "Oware Abapa"]\n[South "Ann"]\nF f',
    ],
)
def test_tags_laid_out_any_way(text):
    record = read_record(text)
    assert (record.game, record.tags["South"]) == (new_game("oware").play_all("Ff"), "Ann")


def test_unknown_values_are_dropped_only_from_another_programs_tags():
    tags = '[South "?"][Date "????.??.??"]'
    assert read_record(OWARE + tags).tags == {}
    assert read_record(KALAH + tags).tags["South"] == "?"


def as_auale(stages):
    words = []
    for before, after in itertools.pairwise(stages):
        won = after.position.stores[before.turn] - before.position.stores[before.turn]
        number = f"{len(before.moves) // 2 + 1}. " if before.turn is Side.SOUTH else ""
        words.append(number + after.moves[-1] + (f"+{won}" if won else ""))
    score = "{}-{}".format(*stages[-1].position.stores)
    return f'{OWARE}[Result "{score}"]\n\n{" ".join(words)} {score}\n'


def as_squares(stages):
    files = {pit: f"{pit.lower()}1" for pit in "ABCDEF"}
    files |= {pit: f"{file}2" for pit, file in zip("abcdef", "fedcba", strict=True)}
    return OWARE + " ".join(files[pit] + "a1" for pit in stages[-1].moves)


def as_numbers(stages):
    return KALAH + " ".join(str(" ABCDEF abcdef".index(pit)) for pit in stages[-1].moves)


@pytest.mark.parametrize(
    ("rules", "write"), [("oware", as_auale), ("oware", as_squares), ("kalah", as_numbers)]
)
def test_whole_games_in_each_notation(rules, write):
    for seed in range(20):
        stages = random_game(rules, seed)
        record = read_record(write(stages))
        assert (record.game, record.notes) == (stages[-1], ())


@pytest.mark.parametrize(
    ("score", "result"), [("25-16", "1-0"), ("9-30", "0-1"), ("24-24", "1/2-1/2")]
)
def test_a_score_in_seeds_is_a_result(score, result):
    assert read_record(f"{OWARE}1. F f {score}").result == result


@pytest.mark.parametrize(
    "fen", ["0-0-3-1-2-5-1-0-4-2-0-2-14-14-N", "2S,1,2S,4S,1,S/2,3S,1S,2S,5S 14 14 N 31"]
)
def test_other_programs_positions(fen):
    expected = new_game("oware", "0,0,3,1,2,5/1,0,4,2,0,2 14-14 n")
    assert fitting_games(fen) == [expected]
    record = read_record(f'{OWARE}[FEN "{fen}"]\n31... c')
    assert (record, record.notes) == (Record(expected.play("c")), ())


@pytest.mark.parametrize(
    ("text", "cause", "line", "column", "culprit"),
    [
        (KALAH + "C F\n  b oops", Cause.NOT_A_MOVE, 3, 5, "oops"),
        (KALAH + "C F resigns", Cause.NOT_A_MOVE, 2, 5, "resigns"),
        (KALAH + "Ｃ　Ｇ", Cause.NOT_A_MOVE, 2, 3, "Ｇ"),
        (OWARE + "f1 a2", Cause.NOT_A_MOVE, 2, 2, "1"),
        (KALAH + "C F ; bad\nb", Cause.UNCLEAR_SEMICOLON, 2, 5, "; bad"),
        (KALAH + "C F 10", Cause.STRAY_NUMBER, 2, 5, "10"),
        (KALAH + "C 6 b", Cause.STRAY_NUMBER, 2, 3, "6"),
        (KALAH + "3. 6. 10.", Cause.STRAY_NUMBER, 2, 1, "3."),
        (KALAH + "3-6-7", Cause.NO_SUCH_NUMBER, 2, 5, "7"),
        (KALAH + "3 6 2", Cause.WRONG_SIDE, 2, 5, "2"),
        (OWARE + "f1c2 a1e1", Cause.WRONG_SIDE, 2, 6, "a1e1"),
        (KALAH + "C {F b", Cause.UNCLOSED, 2, 3, "{"),
        (KALAH + "C (A (B) F", Cause.UNCLOSED, 2, 3, "("),
        (KALAH + "C F} b", Cause.STRAY_BRACKET, 2, 4, "}"),
        (KALAH + "(C) (F)", Cause.EARLY_SIDE_LINE, 2, 1, "("),
        (KALAH + "C 1-0 F", Cause.AFTER_RESULT, 2, 7, "F"),
        (KALAH + "C F 3-6", Cause.BAD_RESULT, 2, 5, "3-6"),
        (KALAH + '[South "a"][South "b"]', Cause.REPEATED_TAG, 2, 12, '[South "b"]'),
        (KALAH + OWARE, Cause.CONFLICTING_TAGS, 2, 1, OWARE.strip()),
        ('[Variant "Backgammon"]', Cause.BAD_RULES, 1, 1, '[Variant "Backgammon"]'),
        (OWARE + '[FEN "4-4"]', Cause.BAD_POSITION, 2, 1, '[FEN "4-4"]'),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", Cause.NOT_TEXT, 0, 0, ""),
    ],
)
def test_a_refusal_has_its_cause_and_place(text, cause, line, column, culprit):
    with pytest.raises(RecordError) as refused:
        read_record(text)
    remark = refused.value.remark
    assert (remark.cause, remark.line, remark.column, remark.text) == (cause, line, column, culprit)


def test_an_illegal_move_carries_its_ban():
    with pytest.raises(RecordError) as refused:
        read_record(KALAH + "C C")
    details = refused.value.remark.details
    assert (details["move"], details["ban"], details["legal"]) == (2, Ban.EMPTY, tuple("ABDEF"))


@pytest.mark.parametrize(
    ("text", "moves", "causes"),
    [
        (LAST_MOVE + "F a B 0-1", "F", [Cause.PAST_THE_END]),
        (LAST_MOVE + "F a B 1-0", "F", [Cause.PAST_THE_END, Cause.OTHER_RESULT]),
        (KALAH + "1.C 3.b", "CB", [Cause.ODD_NUMBER, Cause.OTHER_CASE]),
        (OWARE + "1. F f+2", "Ff", [Cause.OTHER_CAPTURE]),
        (OWARE + "6 13", "Ff", [Cause.NUMBERING]),
        (KALAH + '[Start "4,4,0,5,5,5/4,4,4,4,4,4 1-0 s"] F', "F", [Cause.UNUSED_POSITION]),
    ],
)
def test_what_is_doubtful_is_read_with_a_note(text, moves, causes):
    record = read_record(text)
    assert (record.game.moves, [note.cause for note in record.notes]) == (moves, causes)
    assert all(str(note).startswith("Line ") for note in record.notes)
    assert read_record(write_record(record)).result == record.result


def test_one_game_of_several_is_chosen_and_a_bad_one_spoils_no_other():
    text = f'{KALAH}[South "Ann"]\n{KALAH}C (oops\n\n{OWARE}[P2 "Ben"]\nF f 1-0\n'
    listed = [(each.number, each.line, each.tags["Rules"]) for each in list_games(text)]
    assert listed == [(1, 1, "kalah"), (2, 3, "kalah"), (3, 6, "oware")]
    assert read_record(text, 1).tags == {"South": "Ann"}
    assert (read_record(text, 3).game.moves, read_record(text, 3).tags["North"]) == ("Ff", "Ben")
    for number, cause in {
        None: Cause.SEVERAL_GAMES,
        0: Cause.NO_SUCH_GAME,
        2: Cause.UNCLOSED,
        4: Cause.NO_SUCH_GAME,
    }.items():
        with pytest.raises(RecordError) as refused:
            read_record(text, number)
        assert refused.value.remark.cause is cause


_PIECES = [
    *'CFbaG1370-+.;(){}[]"!?$%*/ \n½①٣²ſ',
    *(KALAH, OWARE, "f1c2", "1-0", "25-16", "10", "1...", '[Result "1-0"]', '[FEN "', "9" * 5000),
]


@settings(max_examples=1000)
@given(st.sampled_from([KALAH, OWARE, LAST_MOVE]), st.lists(st.sampled_from(_PIECES), max_size=12))
def test_any_jumble_is_read_or_refused_at_its_true_place(head, pieces):
    text = head + "".join(pieces)
    try:
        remarks = read_record(text, 1).notes
    except RecordError as error:
        remarks = [error.remark]
    for remark in remarks:
        rest = "\n".join(text.splitlines()[remark.line - 1 :])[remark.column - 1 :]
        assert rest.startswith(remark.text) or rest.startswith('[Result "' + remark.text)


@given(random_games)
def test_a_named_position_fits_its_own_game_alone(stages):
    for game in (stages[len(stages) // 2], stages[-1]):
        (found,) = fitting_games(f"`{game.named_notation().upper()}`")
        assert (found.rules, found.position) == (game.rules, game.position)


def test_a_bare_position_fits_each_game_of_its_width():
    congkak = new_game("congkak")
    assert [each.rules.name for each in fitting_games(congkak.notation())] == [
        "walak-pussa",
        "congkak",
    ]
    assert fitting_games(congkak.notation(), like="congkak") == [congkak]


def test_a_position_is_refused_under_another_game_than_it_names():
    named = new_game("oware").named_notation()
    for read in (lambda: new_game("kalah", named), lambda: fitting_games(named, like="kalah")):
        with pytest.raises(PositionError) as refused:
            read()
        assert refused.value.flaw is Flaw.OTHER_GAME
