"""Our engine, driven as Aualé and match runners drive it. Nothing here compiles the search."""

import re
import threading
from contextlib import contextmanager
from queue import SimpleQueue

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine import VARIANTS, Side, new_game
from engine.search import loading
from engine.uci import service, thinker
from engine.uci.messages import read_go, read_position, write_position
from engine.uci.service import Service

# Only F captures, and that wins at once.
WIN = "1-0-0-0-0-1-1-1-1-0-0-0-23-20-S"


@pytest.fixture(autouse=True)
def _without_numba(monkeypatch):
    monkeypatch.setattr(loading.Loader, "_load_code", lambda _: None)


def answers(*lines, arguments=()):
    result = CliRunner().invoke(app, ["engine", *arguments], input="\r\n".join(lines))
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


@contextmanager
def conversation():
    """Gives a function that sends lines, and returns what is said up to a given answer."""
    sent, said = SimpleQueue(), SimpleQueue()
    engine = Service("oware", 6, loading.Loader(None, 0, wait=True), said.put)
    thread = threading.Thread(target=engine.run, args=(iter(sent.get, None),), daemon=True)
    thread.start()

    def ask(*lines, until):
        for line in lines:
            sent.put(line)
        heard = [said.get(timeout=60)]
        while until not in heard[-1]:
            heard.append(said.get(timeout=60))
        return heard

    yield ask
    sent.put("quit")
    thread.join(60)
    assert not thread.is_alive()


def test_the_lines_that_auale_sends():
    said = answers(
        "uci",
        "setoption name OwnBook value false",
        "ucinewgame",
        "isready",
        f"position fen {WIN}",
        "go depth 2 movetime 600",
    )
    assert said[0] == "id name mancala-bot"
    assert said.index("uciok") + 1 == said.index("readyok")
    assert re.fullmatch(r"info .*score cp 400 pv F", said[-2])
    assert said[-1] == "bestmove F"


@pytest.mark.parametrize("rules", VARIANTS)
def test_every_game_gets_a_legal_move(rules):
    game = new_game(rules)
    for _ in range(3):
        game = game.play(game.legal_moves()[-1])
    said = answers(write_position(game), "go movetime 20", arguments=["--rules", rules])
    assert said[-1].split()[1] in game.legal_moves()


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_position_is_read_as_it_was_written(rules):
    game = new_game(rules)
    while not game.is_over and len(game.moves) < 40:
        set_up = new_game(rules, game.notation()).play(game.legal_moves()[0])
        game = game.play(game.legal_moves()[len(game.moves) % len(game.legal_moves())])
        for each in game, set_up:
            assert read_position(write_position(each).split()[1:], rules) == each


def test_oware_is_written_in_aalinas_form():
    game = new_game("oware", "1,2,3,4,5,6/6,5,4,3,0,0 7-2 n").play("a")
    assert write_position(game) == "position fen 1-2-3-4-5-6-6-5-4-3-0-0-7-2-N moves a"


def test_depth_limits_what_is_seen():
    # F takes two seeds, and lets North take more.
    position = "position fen 1,1,2,1,0,1/1,4,4,4,4,3 10-12 s"
    assert answers(position, "go depth 1 movetime 60000")[-1].split()[1] == "F"
    assert answers(position, "go depth 2 movetime 60000")[-1].split()[1] != "F"


def test_a_long_search_names_a_legal_reply():
    *_, info, best = answers("position startpos moves FfBe", "go depth 2 movetime 60000")
    _, move, word, reply = best.split()
    assert word == "ponder" and info.endswith(f" pv {move}{reply}")
    assert reply in new_game("oware").play_all("FfBe" + move).legal_moves()


@pytest.mark.parametrize(
    ("words", "mover", "seconds"),
    [
        ("", Side.SOUTH, 3.6),
        ("movetime 250 depth 127", Side.SOUTH, 0.25),
        ("wtime 30000 btime 60000 winc 0 binc 500", Side.SOUTH, 1),
        ("wtime 30000 btime 60000 winc 0 binc 500", Side.NORTH, 2.5),
        ("wtime 30000 movestogo 3", Side.SOUTH, 10),
        ("wtime 100 winc 5000", Side.SOUTH, 0.05),
        ("wtime -20", Side.SOUTH, 0),
    ],
)
def test_the_time_for_a_move(words, mover, seconds):
    assert read_go(words.split(), mover).seconds == seconds


@pytest.mark.parametrize(
    ("go", "release"),
    [("go infinite", "stop"), ("go ponder", "stop"), ("go ponder movetime 20", "ponderhit")],
)
def test_even_a_proven_move_is_kept_until_it_is_wanted(go, release):
    with conversation() as ask:
        heard = ask(f"position fen {WIN}", f"{go} depth 2", until=" pv ")
        heard += ask("isready", until="readyok")
        assert not [line for line in heard if "bestmove" in line]
        assert ask(release, until="bestmove")[-1] == "bestmove F"
        assert ask("stop", "isready", until="readyok") == ["readyok"]


def test_stop_and_quit_cut_a_search_short():
    with conversation() as ask:
        ask("go movetime 3600000", until="info depth")
        assert ask("stop", until="bestmove")[-1][-1] in "ABCDEF"
        ask("go movetime 3600000", until="info depth")


def test_it_plays_while_the_search_compiles(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(loading.Loader, "_load_code", lambda _: compiled.wait(60) and None)
    monkeypatch.setattr(service, "_READY_SECONDS", 0.01)
    monkeypatch.setattr(thinker, "_MOST_WAITING", 0.01)
    said = answers("isready", f"position fen {WIN}", "go movetime 50")
    compiled.set()
    assert "not ready yet" in said[0]
    assert (said[1], said[-1]) == ("readyok", "bestmove F")


def test_options_change_the_game_and_the_level():
    said = answers(
        "setoption name Rules value togyzkumalak",
        "setoption name level value 1",
        "position fen 0,0,0,0,0,0,0,0,9/9,9,t,9,9,9,9,9,9 40-41 s",
        "go",
    )
    assert said == ["bestmove I"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["position startpos moves FF", "go"], "Move 2 is illegal: 'F' is not among North's"),
        (["position startpos moves Ff9", "go"], "Move 3 is illegal"),
        ([f"position fen {WIN} moves Fa", "go"], "after the end of the game"),
        (["position fen 4-4-S", "go"], "is not a position"),
        (["position", "go"], "position startpos"),
        (["setoption name Rules value chess", "go"], "no game 'chess'"),
        (["go movetime soon"], "movetime needs a whole number"),
        (["go depth"], "depth needs a whole number"),
    ],
)
def test_a_mistake_is_named_and_gets_no_move(lines, cause):
    said = answers(*lines)
    assert said[0].startswith("info string ") and cause in said[0]
    assert said[-1] == "bestmove 0000"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("こんにちは", "no command"),
        ("setoption name Hash value 16", "no option 'Hash'"),
        ("setoption name Level value 7", "no level '7'"),
        ("go nodes 5 depth 1", "Ignoring 'nodes 5'"),
    ],
)
def test_it_carries_on_after_what_it_does_not_know(line, cause):
    said = answers(line, "", "isready")
    assert cause in said[0] and said[0].isascii() and "readyok" in said


def test_a_finished_game_has_no_move():
    assert answers(f"position fen {WIN} moves F", "go") == ["bestmove 0000"]
