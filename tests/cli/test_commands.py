import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.demo import is_served_on_loopback, running_demo


def mancala(*arguments):
    return CliRunner().invoke(app, arguments)


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ((), "kalah"),
        (("200,0,0,0,0,0/0,0,0,0,0,0 0-0 s",), "walak-pussa:pits=6"),
        (("4,2*,4,4,4,4,4/4,4,4,4,4,2*,x 8-0 n r2",), "walak-pussa:rounds=2"),
        (("--rules", "congkak"), "congkak"),
    ],
)
def test_render_writes_any_position(arguments, rules):
    assert f"({rules})" in mancala("render", *arguments, "-o", "out.png").output
    assert Image.open("out.png").format == "PNG"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("4,4",), "Write it like"),
        (("201,0,0,0,0,0,0/0,0,0,0,0,0,0 0-0 s",), "at most 200"),
        (("--rules", "chess"), "no game 'chess'"),
        (("-o", "nowhere/out.png"), "No such file"),
    ],
)
def test_render_explains_bad_input(arguments, says):
    result = mancala("render", *arguments)
    assert result.exit_code == 1 and says in result.output


def test_the_demo_says_how_to_get_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = mancala("demo")
    assert result.exit_code == 1 and "'.[demo]'" in result.output


def test_the_demo_serves_its_page_and_stops_on_ctrl_c():
    with running_demo(sys.executable) as url:
        assert is_served_on_loopback(url)


RECORD = '[Rules "kalah"]\n1. C 2. F 3. b'


def test_replay_prints_each_position():
    Path("game.txt").write_text(RECORD, encoding="utf-16")
    assert mancala("replay", "game.txt").output.splitlines() == [
        "Rules: kalah",
        "  start  4,4,4,4,4,4/4,4,4,4,4,4 0-0 s",
        "   1. C  4,4,0,5,5,5/4,4,4,4,4,4 1-0 s",
        "   2. F  4,4,0,5,5,0/5,5,5,5,4,4 2-0 n",
        "   3. b  4,4,0,5,5,0/5,0,6,6,5,5 2-1 n",
        "Result: *",
    ]


def test_replay_writes_a_gif_but_never_over_the_record():
    Path("game.txt").write_text(RECORD)
    mancala("replay", "game.txt", "--gif", "game.gif")
    assert Image.open("game.gif").n_frames >= 4
    assert mancala("replay", "game.txt", "--gif", "game.txt").exit_code == 1
    assert Path("game.txt").read_text() == RECORD


def test_solve_proves_a_margin_or_says_that_it_is_an_estimate(monkeypatch):
    monkeypatch.setenv("MANCALA_ENDGAME_MB", "0")
    assert (
        "South plays B, for a final margin of +4 (proven)" in mancala("solve", "walak-pussa").output
    )
    assert "(estimated)" in mancala("solve", "--rules", "oware", "--seconds", "0.1").output
    assert "game is over" in mancala("solve", "0,0,0,0,0,0/0,0,0,0,0,0 1-0 -").output


def test_a_guessed_game_is_owned_up_to():
    position = "7,7,7,7,7,7,7/7,7,7,7,7,7,7 0-0 s"
    guessed = mancala("render", position)
    assert "Assuming walak-pussa" in guessed.stderr and "also fits congkak" in guessed.stderr
    assert mancala("render", f"congkak {position}").output == "Wrote board.png (congkak).\n"


def test_replay_lists_a_files_games_and_shows_notes():
    Path("games.ogn").write_text(f'{RECORD}\n[Variant "Oware"]\n[P1 "Ann"]\n1. F f+2')
    listed = mancala("replay", "games.ogn")
    assert listed.exit_code == 1 and "holds 2 games" in listed.stderr and "'Ann'" in listed.stderr
    chosen = mancala("replay", "games.ogn", "--game", "2")
    assert "Rules: oware" in chosen.stdout and "Note: Line 5, column 7" in chosen.stderr


def test_replay_takes_rules_only_for_a_record_that_names_none():
    Path("moves.txt").write_text("F f")
    Path("game.txt").write_text(RECORD)
    assert "2. f" in mancala("replay", "moves.txt", "--rules", "oware").output
    assert "its own rules" in mancala("replay", "game.txt", "--rules", "oware").output


def test_names_that_the_output_cannot_encode_do_not_stop_a_command():
    """As in a file or a pipe on Windows."""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "MANCALA_DATABASE": "対局.db"}
    command = [sys.executable, "-m", "bot", "status"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "Recent errors" in done.stdout and not done.stderr
