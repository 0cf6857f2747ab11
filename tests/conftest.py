import gc
import logging
import os
from functools import lru_cache

import pytest
from hypothesis import HealthCheck, settings

from bot.games.views import position
from bot.workers import Workers
from tests.club import open_club

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Most tests play the same few openings, and need not wait for each to be drawn again.
_animate_once = lru_cache(512)(position.render_move)


def pytest_collection_finish():
    # The garbage collector would walk every module and collected test again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _away_from_the_developers_settings(tmp_path, pytestconfig, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Child processes import the project too, and on Windows it is not installed.
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath), prepend=os.pathsep)
    # One cache for all runs and their parallel workers, since each new one costs a compile.
    for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(pytestconfig.cache.mkdir("user")))
    for name in list(os.environ):
        if name.startswith("MANCALA_") or name == "DISCORD_TOKEN":
            monkeypatch.delenv(name)


@pytest.fixture
def quick_coaching(monkeypatch):
    for name, seconds in (("HINT", 0.1), ("ANALYSIS", 0.1), ("REVIEW", 0.3), ("COMPARISON", 0.05)):
        monkeypatch.setattr(f"bot.computer.rules.coaching.{name}_SECONDS", seconds)


@pytest.fixture
def pool():
    pool = Workers()
    yield pool
    pool.close()


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    """The real bot in a simulated server."""
    monkeypatch.setattr(position, "render_move", _animate_once)
    async with open_club(tmp_path / "mancala.db") as opened:
        yield opened
    records = caplog.get_records("call")
    errors = [caplog.handler.format(each) for each in records if each.levelno >= logging.ERROR]
    expected = opened.expected_errors
    assert not [error for error in errors if not any(words in error for words in expected)]
    assert not [words for words in expected if not any(words in error for error in errors)]
