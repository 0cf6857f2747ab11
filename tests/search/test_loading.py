"""Starting up: from a warm cache, a damaged one, or none, and without numba."""

import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from bot.cli import app
from bot.host import memory
from bot.settings import Settings
from engine import new_game
from engine.search import analyse, builder, configure, endgames, loading
from engine.search.cache import code_folder, default_folder, is_sealed, portable_folder
from engine.search.plain import PlainSearcher
from tests.search.reference import with_unknown_capture
from tests.systems import not_on_windows

ROOT = Path(__file__).parents[2]
PRELUDE = "import sys\nfrom engine import new_game\nfrom engine.search import *\n"
SEEDS = endgames.seeds_within(1)


def run(script, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + script, *map(str, arguments)],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def copy(cache, tmp_path):
    return Path(shutil.copytree(cache, tmp_path / "copy"))


def flip(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


DAMAGE = [flip, lambda data: data[:-1], lambda data: data + b"\0", lambda data: b""]


def test_the_low_levels_load_neither_numba_nor_numpy():
    run("""
for level in 1, 2, 3:
    choose_turn(new_game(), level)
assert not {"numba", "numpy"} & set(sys.modules)
""")


def test_a_second_start_compiles_nothing(cache):
    script = """
configure(cache=sys.argv[1], endgame_mb=1)
assert analyse(new_game("walak-pussa"), None).margin == 4
assert analyse(new_game("kalah", "2,2,2,2,2,2/2,2,2,2,2,2 0-0 s"), None).exact
from engine.search.compiled import estimate, general, kalah
assert all(each.search.stats.cache_hits for each in (estimate, general, kalah))
"""
    assert not run(script, cache).stderr
    assert is_sealed(code_folder(cache))


def test_without_numba_everything_works_after_one_warning():
    done = run("""
sys.modules["numba"] = None
assert analyse(new_game("walak-pussa:pits=6"), None) == Analysis("D", 6, True)
assert len(rate_moves(new_game(), 0.01)) == 6
assert choose_turn(new_game(), 6) and choose_turn(new_game("walak-pussa:pits=6"), 4)
""")
    assert len(done.stderr.splitlines()) == 1
    assert "plain Python" in done.stderr and "numba" in done.stderr


def test_rules_with_no_twin_are_logged_once(caplog):
    game = with_unknown_capture(new_game("oware"))
    analyse(new_game("oware"), 0.01)
    assert not caplog.messages
    for _ in range(2):
        analyse(game, 0.01)
    assert caplog.messages == [
        "A search of oware falls back to plain Python, because a rule has no compiled twin"
    ]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_noticed(copy, damage):
    table, code = endgames.path_of(copy, SEEDS, False), code_folder(copy)
    assert endgames.load(table, SEEDS) and is_sealed(code)
    for path in table, next(code.glob("*/*.nbc")):
        path.write_bytes(damage(path.read_bytes()))
    assert not endgames.load(table, SEEDS) and not is_sealed(code)


def test_a_damaged_table_is_rebuilt(copy):
    path = endgames.path_of(copy, SEEDS, False)
    whole = path.read_bytes()
    path.write_bytes(flip(whole))
    configure(cache=copy, endgame_mb=1)
    analyse(new_game(), 0.01)
    assert path.read_bytes() == whole


def test_no_table_is_built_at_0_mb(copy):
    configure(cache=copy, endgame_mb=0)
    before = sorted(copy.iterdir())
    analyse(new_game("kalah:capture=always"), 0.01)
    assert sorted(copy.iterdir()) == before


def test_an_unwritable_cache_is_only_a_warning(tmp_path, caplog):
    (tmp_path / "file").touch()
    configure(cache=tmp_path / "file" / "cache")
    assert analyse(new_game("walak-pussa"), None).margin == 4
    assert "cache" in caplog.text


def test_a_worker_searches_plainly_until_the_code_is_ready(cache, tmp_path, monkeypatch, caplog):
    allowed = threading.Event()

    def slow_build(folder):
        allowed.wait()
        shutil.copytree(code_folder(cache), folder)

    monkeypatch.setattr(builder, "build_code", slow_build)
    loader, rules = loading.Loader(tmp_path, 0, wait=False), new_game().rules
    with loader.searcher(rules, loader.deadline(rules, 0.01)) as searcher:
        assert isinstance(searcher, PlainSearcher)
    assert "plain Python, because the compiled search is not ready" in caplog.text
    allowed.set()
    with loader.searcher(rules, float("inf")) as searcher:
        assert not isinstance(searcher, PlainSearcher)


@not_on_windows("flock")
def test_a_builder_leaves_with_its_parent_and_tidies_up(tmp_path):
    import fcntl

    script = """
import os, pathlib, time
configure(cache=sys.argv[1], wait=False)
analyse(new_game(), 0.01)
while not list(pathlib.Path(sys.argv[1]).glob("*.draft/*")):
    time.sleep(0.01)
os._exit(0)
"""
    run(script, tmp_path / "cold")
    with (tmp_path / "cold" / "lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert [path.name for path in (tmp_path / "cold").iterdir()] == ["lock"]


def test_a_builder_that_hangs_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "PATIENCE_SECONDS", 0.5)
    with FileLock(tmp_path / "lock"), pytest.raises(OSError, match="stopped after"):
        builder.build_code(tmp_path / "code")


@not_on_windows("XDG folders")
def test_the_default_cache_follows_xdg(tmp_path, monkeypatch):
    assert default_folder() == tmp_path / "user-cache" / "mancala"
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert default_folder().is_relative_to(Path.home())


def test_prepare_builds_what_a_small_host_cannot(copy, monkeypatch):
    for table in copy.glob("endgames-*"):
        table.unlink()
    # Compiling it again for any processor would take most of a minute.
    shutil.copytree(code_folder(copy), portable_folder(copy))
    monkeypatch.setenv("MANCALA_CACHE", str(copy))
    monkeypatch.setenv("MANCALA_ENDGAME_MB", "1")
    assert "mancala prepare" in " ".join(memory.doing_without(Settings(), 256))
    assert CliRunner().invoke(app, ["prepare"]).exit_code == 0
    assert "mancala prepare" not in " ".join(memory.doing_without(Settings(), 256))
    assert all(endgames.load(endgames.path_of(copy, SEEDS, each), SEEDS) for each in (False, True))


def test_prepare_names_a_cache_that_it_cannot_write(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("MANCALA_CACHE", "file/cache")
    result = CliRunner().invoke(app, ["prepare"])
    assert result.exit_code == 1 and f"Check that {Path('file/cache').absolute()}" in result.output
