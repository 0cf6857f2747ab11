"""Matches against real child processes."""

import itertools
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from bot.cli import app, engines
from engine import VARIANTS, new_game
from engine.records import list_games, load_record
from engine.uci import players, process
from engine.uci.match import openings
from engine.uci.process import EngineError, Process
from engine.uci.score import Score

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
LISTING = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def _children_find_this_project(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def script(text):
    Path("my engine.py").write_text(text, encoding="utf-8")
    return f'"{sys.executable}" "my engine.py"'


def faulty(fault):
    """The manual's engine, with a fault at its first `go` ever."""
    go = '        case ["go", *_]:\n'
    once = '        case ["go", *_] if not os.path.exists("done"):\n'
    steps = f'            open("done", "w").close()\n            {fault}\n'
    return script("import os, time\n" + LISTING.replace(go, once + steps + go))


def match(command, *arguments):
    return CliRunner().invoke(
        app, ["match", "--engine", command, "--level", "1", "--games", "2", *arguments]
    )


def records(path="match.txt"):
    return [load_record(path, each.number) for each in list_games(Path(path).read_bytes())]


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_manuals_engine_plays_a_match(rules):
    result = match(script(LISTING), "--rules", rules)
    assert result.exit_code == 0, result.output
    first, second = records()
    assert first.game.is_over and second.game.is_over
    assert first.tags["South"] == second.tags["North"] == "Greedy"
    assert first.tags["North"] == second.tags["South"] == "Level 1"
    (opening,) = openings(rules, 1)
    for game in first.game, second.game:
        assert game.start == opening.start and game.moves.startswith(opening.moves)
    won = (first.result == "1-0") + (second.result == "0-1")
    lost = (first.result == "0-1") + (second.result == "1-0")
    assert f"({won} won, {2 - won - lost} drawn, {lost} lost; 95% interval" in result.stdout


def test_our_own_engine_plays_a_match_with_its_options_set():
    command = f'"{sys.executable}" -m bot engine --level 2'
    result = match(command, "--rules", "kalah", "--option", "level=1")
    assert "mancala-bot against Level 1 at kalah" in result.stdout
    assert [record.game.is_over for record in records()] == [True, True]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("1 / 0", "crashed (exit status 1): ZeroDivisionError"),
        ("print('bestmove a', flush=True)", "played an illegal move: 'a' is not among South's"),
        ("print('bestmove', flush=True)", "played an illegal move: ''"),
        ("os.write(1, b'bestmove [/]\\xff\\n')", "played an illegal move: '[/]"),
    ],
)
def test_a_fault_loses_that_game_alone(fault, cause):
    result = match(faulty(fault))
    first, second = records()
    assert (first.result, first.game.is_over, second.game.is_over) == ("0-1", False, True)
    assert first.tags["Termination"].startswith(f"South {cause}")
    assert f"Game 1 is forfeited. The engine {cause}" in result.stderr
    assert "Lost by forfeit: 1." in result.stdout


@pytest.mark.parametrize("hang", ["time.sleep(600)", "while True: print('info', flush=True)"])
def test_a_hang_loses(hang, monkeypatch):
    monkeypatch.setattr(players, "GRACE_SECONDS", 0.1)
    monkeypatch.setattr(process, "_SECONDS_TO_LEAVE", 0.1)
    result = match(script(LISTING.replace("after = {", f"import time\n{' ' * 12}{hang}  # ")))
    assert [record.result for record in records()] == ["0-1", "1-0"]
    assert result.stderr.count("hung: it sent no bestmove within 0.2 s") == 2
    assert "0.0% (0 won, 0 drawn, 2 lost" in result.stdout


def test_an_engine_that_reads_nothing_cannot_block_us(monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_TO_LEAVE", 0.1)
    deaf = Process(script("import time; time.sleep(600)"))
    with closing(deaf), pytest.raises(EngineError, match="hung"):
        deaf.ask(["x" * 1_000_000], "uciok", 0.1)


def test_a_machine_that_slept_does_not_make_a_hang(monkeypatch):
    readings = itertools.count()
    monkeypatch.setattr(process, "perf_counter", lambda: 3600 if next(readings) else 0)
    with closing(Process(script("input(); print('uciok')"))) as engine:
        assert engine.ask(["uci"], "uciok", 60) == [["uciok"]]


def test_an_engine_behind_a_launcher_is_ended_too(monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_TO_LEAVE", 0.1)
    Path("inner.py").write_text(
        "import filelock, time\n"
        "with filelock.FileLock('alive'): print('uciok', flush=True); time.sleep(120)"
    )
    launcher = script(
        "import subprocess, sys; input(); subprocess.run([sys.executable, 'inner.py'])"
    )
    with closing(Process(launcher)) as engine:
        engine.ask(["uci"], "uciok", 60)
    with FileLock("alive", timeout=30):
        pass


def test_a_long_match_goes_on_in_another_file(monkeypatch):
    monkeypatch.setattr(engines, "MAX_BYTES", 1000)
    result = match(script(LISTING), "--rules", "kalah", "--games", "7")
    paths = sorted(Path().glob("match*.txt"))
    assert "match.txt, match-2.txt" in result.stdout
    assert all(path.stat().st_size <= 1000 for path in paths)
    assert sorted(each.tags["Round"] for path in paths for each in records(path)) == [*"1234567"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--engine", "./no-such-engine"], "could not be started"),
        (["--engine", " "], "has no command"),
        (["--engine", f'"{sys.executable}" missing.py'], "crashed (exit status 2)"),
        (["--option", "Hash=1"], "has no option 'Hash'. It offers Rules"),
        (["--option", "Hash"], "has no value"),
        (["--seconds", "nan"], "cannot take nan seconds"),
        (["--rules", "chess"], "no game 'chess'"),
        (["-o", "nowhere/match.txt"], "No such file"),
    ],
)
def test_a_match_that_cannot_begin_keeps_the_last_record(arguments, cause):
    Path("match.txt").write_text("earlier")
    result = match(script(LISTING), *arguments)
    assert result.exit_code == 1 and cause in result.stderr
    assert Path("match.txt").read_text() == "earlier"


@pytest.mark.parametrize("rules", VARIANTS)
def test_no_two_openings_are_alike(rules):
    games = openings(rules, 70)
    assert len({game.position for game in games if not game.is_over}) == 70
    assert new_game(rules) not in games


@pytest.mark.parametrize(
    ("results", "interval"),
    [({1: 81, -1: 182}, (0.2553, 0.3662)), ({-1: 20}, (0, 0.1611)), ({0: 100}, (0.4038, 0.5962))],
)
def test_the_interval(results, interval):
    assert Score(results).interval == pytest.approx(interval, abs=0.0001)


def test_classic_openings_keep_to_the_usual_start():
    assert match(script(LISTING), "--rules", "kalah", "--classic").exit_code == 0
    assert [record.game.start for record in records()] == [new_game("kalah").start] * 2
