import shutil

import pytest

from engine import new_game, search
from engine.search import builder
from engine.search.cache import code_folder


@pytest.fixture(scope="session")
def cache(tmp_path_factory, pytestconfig):
    """A cache with the compiled code in it, which this process has loaded too."""
    folder = tmp_path_factory.mktemp("cache")
    # Compiled once for all of pytest's workers, in the cache that the other tests' bots use.
    shared = code_folder(pytestconfig.cache.mkdir("user") / "mancala")
    builder.build_code(shared)
    shutil.copytree(shared, code_folder(folder))
    search.configure(cache=folder, endgame_mb=1)
    search.analyse(new_game("kalah"), 0.01)
    return folder


@pytest.fixture(autouse=True)
def _small_tables_in_a_scratch_cache(cache, tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user-cache"))
    search.configure(cache=cache, endgame_mb=1)
