import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import RecordError, new_game
from engine.records import MAX_BYTES, Cause, Record, load_record, read_record, write_record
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
        *(SAMPLE.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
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
        *((name, "cp932") for name in ("さくら", "鈴木一郎")),
        *((name, "utf-8") for name in ("愛", "Ω≈ç√", "a\u200bb", "😀")),
        *(("凛", each) for each in ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_names_survive_each_encoding(name, encoding):
    for text in (f'[Rules "kalah"]\n[South "{name}"]\n\nC F\n', SAMPLE.replace("花子", name)):
        assert read_record(text.encode(encoding)).tags["South"] == name


@pytest.mark.parametrize(
    ("white", "black", "encoding"),
    [
        ("Иванова", "Петров", "cp1251"),
        ("Нұрлан", "Қайрат", "kz1048"),
        ("Yılmaz", "Barış", "cp1254"),
        ("François", "Müller", "cp1252"),
    ],
)
def test_names_in_a_code_page_are_read_with_a_warning(white, black, encoding):
    text = f'[Site "PlayOK"]\n[White "{white}"]\n[Black "{black}"]\n\n1. 76(10) 98 *\n'
    record = read_record(text.encode(encoding))
    assert (record.tags["South"], record.tags["North"]) == (white, black)
    assert [(note.cause, note.line) for note in record.notes] == [(Cause.GUESSED_LETTERS, 2)]
    assert read_record(text.encode()).notes == read_record(text.encode("utf-16")).notes == ()


def test_a_name_at_the_end_of_a_long_file_is_read():
    text = SAMPLE.replace("花子", "Ann") + "{" + " " * 300_000 + "}" + SAMPLE
    assert read_record(text.encode(), number=2).tags["South"] == "花子"


@pytest.mark.parametrize(
    ("written", "result"),
    [
        *((each, "1/2-1/2") for each in ("0,5 - 0,5", "0.5-0.5", "0,5:0,5", "0.5 – 0.5", "½ : ½")),
        ("1 : 0", "1-0"),
        ("0 : 1", "0-1"),
    ],
)
def test_a_result_written_the_local_way(written, result):
    for moves in ("1. 76 98 2. 66 87", '[Rules "kalah"] 1 8 6 13', '[Rules "kalah"] A a F f'):
        for text in (f"{moves} {written}", f'[Result "{written}"] {moves}'):
            record = read_record(text)
            assert (len(record.game.moves), record.result, record.notes) == (4, result, ())


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ann, I had a bad day. See you at 10 :)",
        "Привет, как дела?",
        "name,score\nAnn,25\nBob,23\n",
        "2026,1500\n2027,1620\n",
        "<html><body>Not found</body></html>",
        "(nothing here)",
    ],
)
def test_a_text_that_is_no_record_is_told_so(text):
    with pytest.raises(RecordError, match="not a game record"):
        read_record(text.encode())


@pytest.mark.parametrize("text", ["C F (what was I thinking of) b", "3 6 9", "C F oops b A c"])
def test_moves_alone_are_asked_for_their_game(text):
    with pytest.raises(RecordError, match="names no rules"):
        read_record(text)


@pytest.mark.parametrize("name", ["花子", "太郎", "ﾊﾅｺ", "髙橋"])
def test_a_name_too_short_to_tell_its_code_page_by_is_never_misread_in_silence(name):
    record = read_record(SAMPLE.replace("花子", name).encode("cp932"))
    assert record.game.moves == "CFb"
    assert [(note.cause, note.line) for note in record.notes] == [(Cause.GUESSED_LETTERS, 2)]


def test_japanese_ansi_is_known_by_its_moves():
    assert read_record("[Rules “kalah”]\nＣ、Ｆ".encode("cp932")).game.moves == "CF"


def test_moves_in_an_unclear_code_page_are_refused_with_the_way_out():
    with pytest.raises(RecordError, match=r"Line 2: .* save the file as UTF-8"):
        read_record('[Rules "kalah"]\n①C②F'.encode("cp932"))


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
