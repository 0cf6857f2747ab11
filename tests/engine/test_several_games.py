"""A file of several games, as people put one together."""

import pytest

from engine import RecordError, new_game
from engine.records import Cause, Record, list_games, read_record, write_record
from tests.games import random_game

ENDING = "0,0,0,1,0,2/0,0,3,0,2,1 10-29 n"


def games(text):
    records = (listed.read("kalah") for listed in list_games(text))
    return [(each.tags.get("South"), each.game) for each in records]


@pytest.mark.parametrize(
    "text",
    [
        'A b\n[South "one"]\n\nB c\n[South "two"]',
        '[South "one"]\nA b\n\n[White "two"]\nB c',
        '[South "one"]\nA b\ufeff[South "two"]\nB c\n[Date "2026-01-13"]',
    ],
    ids=["tags last", "no tag in common", "joined files"],
)
def test_each_game_keeps_its_own_tags_and_moves(text):
    assert games(text) == [("one", new_game().play_all("Ab")), ("two", new_game().play_all("Bc"))]


def test_a_game_of_no_moves_takes_no_tag_from_the_next():
    text = f'[Round "1"]\n[South "one"]\n\n[Position "{ENDING}"]\n[Round "2"]\n[South "two"]\n\nc'
    assert games(text) == [("one", new_game()), ("two", new_game("kalah", ENDING).play("c"))]


def test_a_file_that_was_cut_short_says_so():
    game = random_game("kalah", 1)[-1]
    whole = write_record(Record(game, {"Termination": game.outcome.reason}))
    assert read_record(whole).notes == ()
    (note,) = read_record(whole[: whole.index("18.")]).notes
    assert note.cause is Cause.CUT_SHORT
    with pytest.raises(RecordError, match="holds no game"):
        read_record(b"")
