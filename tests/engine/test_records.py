import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import RecordError, new_game
from engine.records import MAX_BYTES, Record, load_record, read_record, write_record
from tests.games import random_games

SAMPLE = '[Rules "kalah"]\n[South "花子"]\n[Result "0-1"]\n\n1.C 2.F 3.b 0-1\n'


@given(random_games, st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])))
def test_a_record_round_trips(stages, name):
    for game in (stages[len(stages) // 2], stages[-1]):
        back = read_record(write_record(Record(game, {"South": name})).encode())
        assert (back.game, back.tags["South"]) == (game, name)


def test_a_starting_position_is_kept():
    game = new_game("kalah", "0,0,0,0,0,1/1,0,0,8,0,4 22-12 s").play("F")
    written = write_record(Record(game))
    assert written == (
        '[Rules "kalah"]\n[Result "0-1"]\n[Position "0,0,0,0,0,1/1,0,0,8,0,4 22-12 s"]\n\n1.F 0-1\n'
    )
    assert read_record(written).game == game


@pytest.mark.parametrize(
    "saved",
    [
        *(
            SAMPLE.encode(each)
            for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932")
        ),
        SAMPLE.replace("\n", "\r\n\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.upper(),
        SAMPLE.lower(),
        SAMPLE.replace("1.C 2.F 3.b", "１．Ｃ\u3000２．Ｆ、ｂ"),
        SAMPLE.replace("1.C 2.F 3.b", "CFb"),
        SAMPLE.replace("1.C 2.F 3.b", "1) C, F {an extra move}\n\n1... b"),
        SAMPLE.replace('"kalah"', "“Kalah”").replace("0-1", "0–1"),
        SAMPLE.replace('[Result "0-1"]', ""),
    ],
)
def test_a_record_is_read_as_people_save_it(saved):
    record = read_record(saved)
    assert (record.game.moves, record.tags["South"], record.result) == ("CFb", "花子", "0-1")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('[Rules "kalah"]\nC C', "Move 2: Pit C cannot be played: it is empty"),
        ('[Rules "kalah"]\nC ?', "Move 2: '\\?' is not a pit"),
        ("C F b", "names no rules"),
        ("", "holds no game"),
        ("A b", "names no rules"),
        ('[Rules "chess"]', "no game 'chess'"),
        ("[Rules kalah]", "Line 1: .* is not a tag"),
        (SAMPLE * 2, "Line 6: A second game begins here. The file holds 2"),
        (SAMPLE.replace("b 0-1", "b 1-0"), "two results"),
        (SAMPLE.replace('"0-1"', '"Bob"'), "not a result"),
        ('[Rules "kalah"]\n[Position "0,0,0,0,0,1/1,0,0,0,0,0 0-9 s"]\nF 1-0', "end in 0-1"),
    ],
)
def test_a_bad_record_names_the_place_and_the_cause(text, says):
    with pytest.raises(RecordError, match=says):
        read_record(text)


def test_the_size_limit_is_exact(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(SAMPLE.encode().ljust(MAX_BYTES))
    assert load_record(path).game.moves == "CFb"
    path.write_bytes(SAMPLE.encode().ljust(MAX_BYTES + 1))
    with pytest.raises(RecordError, match="at most 1000 kB"):
        load_record(path)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Renée", "José", "Müller", "O’Neil")),
        *((name, "cp932") for name in ("太郎", "さくら", "ﾊﾅｺ", "髙橋")),
        *((name, "utf-8") for name in ("愛", "Ω≈ç√", "a\u200bb", "😀")),
        *(("凛", each) for each in ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_names_survive_each_encoding(name, encoding):
    for text in (f'[Rules "kalah"]\n[South "{name}"]\n\nC F\n', SAMPLE.replace("花子", name)):
        assert read_record(text.encode(encoding)).tags["South"] == name


@pytest.mark.parametrize("text", ['[Rules "kalah"]\n①C②F', "[Rules “kalah”]\nＣ、Ｆ"])
def test_japanese_ansi_is_known_by_its_moves(text):
    assert read_record(text.encode("cp932")).game.moves == "CF"


_damaged = st.builds(
    lambda at, cut, junk: SAMPLE.encode()[:at] + junk + SAMPLE.encode()[at + cut :],
    st.integers(0, len(SAMPLE)),
    st.integers(0, 5),
    st.binary(max_size=4),
)


@settings(max_examples=500)
@given(st.binary() | st.text() | _damaged)
def test_anything_is_read_or_refused(data):
    with contextlib.suppress(RecordError):
        record = read_record(data)
        assert read_record(write_record(record)).game == record.game
