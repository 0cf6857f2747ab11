"""Move numbers without a dot, which can look like pits or like the ranks of squares."""

import pytest

from engine import RecordError, Side
from engine.records import Cause, read_record
from tests.games import random_game

KALAH = '[Rules "kalah"]\n'


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1 A2 F3", "Af"),
        ("1 A2 F3 1-0", "Af"),
        ("1 A2", "A"),
        ("1 C2 F", "CF"),
        ("1,C2,F3,b", "CFb"),
        ("1;C2;F3;b", "CFb"),
        ("1 A b2 C d3", "AbCd"),
        ("C1 F2 b3", "CFb"),
        ("C1F2b3", "CFb"),
        ("C1F2b", "CFb"),
        ("Ｃ１Ｆ２ｂ", "CFb"),
        ("1 C 2 F 3 *", "CF"),
    ],
)
def test_numbers_that_cannot_be_squares_count_the_moves(text, moves):
    record = read_record(KALAH + text)
    assert (record.game.moves, record.notes) == (moves, ())


@pytest.mark.parametrize("text", ["0 C 1 F 2 b", "1 C 1 F 2 b", "1C1F2b", "C4 F5 b5", "⑳C ㉑F ㊱b"])
def test_numbers_that_are_out_of_step_but_no_pits_get_a_note(text):
    record = read_record(KALAH + text)
    assert (record.game.moves, [note.cause for note in record.notes]) == ("CFb", [Cause.ODD_NUMBER])


@pytest.mark.parametrize(
    "text",
    [
        "A1 F2",
        "1 f1 a2",
        "f1 a2.",
        "f1 c2 a2 d1",
        "f1 a2 c1 d3",
        "f1 a2 c b2",
        "a2 f1",
        "F a2",
        "f1c2 a2",
        "f1c2a2",
        "f1c2 a3",
        "C 2",
        "1. C 2",
        "1 C 2 F 9",
        '[Position "4,4,4,4,4,4/4,4,4,4,4,4 0-0 n"] 1 A2',
    ],
)
def test_what_may_be_a_square_or_a_pit_is_refused(text):
    with pytest.raises(RecordError) as refused:
        read_record(KALAH + text)
    assert refused.value.remark.cause in (Cause.NOT_A_MOVE, Cause.STRAY_NUMBER)


@pytest.mark.parametrize("rules", ["kalah", "oware"])
def test_no_game_in_single_squares_is_taken_for_letters(rules):
    for seed in range(10):
        stages, text = random_game(rules, seed), f'[Rules "{rules}"]\n'
        for before, letter in zip(stages, stages[-1].moves[:12], strict=False):
            south = before.turn is Side.SOUTH
            text += f"{letter.lower()}1 " if south else f"{'fedcba'['abcdef'.index(letter)]}2 "
            with pytest.raises(RecordError):
                read_record(text)
