import logging
import os

import pytest
from hypothesis import HealthCheck, settings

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


@pytest.fixture(autouse=True)
def _away_from_the_developers_settings(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # One cache for the whole run, its parallel workers too, since each new one costs a compile.
    base = tmp_path_factory.getbasetemp()
    run = base.parent if base.name.startswith("popen-") else base
    monkeypatch.setenv("XDG_CACHE_HOME", str(run / "cache"))
    for name in list(os.environ):
        if name.startswith("MANCALA_") or name == "DISCORD_TOKEN":
            monkeypatch.delenv(name)


@pytest.fixture
async def club(tmp_path, caplog):
    """The real bot in a simulated server. A test that expects a logged error clears the log."""
    async with open_club(tmp_path / "mancala.db") as opened:
        yield opened
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors
