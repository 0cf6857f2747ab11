"""The installer behind `make run` and the launchers for Windows. Only pip is left out."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def install():
    """Run the installer in a copy of the project, and return what it asked pip for."""
    for name in ("deploy/install.py", "pyproject.toml", "constraints.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, name)
    Path(".venv").mkdir()
    main = runpy.run_path("deploy/install.py")["main"]

    def run(*extras, failing="nothing"):
        asked = []

        def pip(*arguments):
            asked.extend(arguments)
            return failing not in " ".join(arguments)

        main.__globals__.update(PYTHON=sys.executable, _pip=pip, _has_environment=lambda: True)
        main(list(extras))
        return " ".join(asked)

    return run


def test_it_installs_once_and_again_after_an_upgrade(install):
    first = install()
    assert "discord.py" in first and "numba" in first and "simcord" not in first
    assert not install()
    Path("constraints.txt").write_bytes(b"newer")
    assert install() == first


def test_an_extra_brings_the_extras_that_it_names(install):
    asked = install("dev")
    assert "pytest" in asked and "simcord" in asked and "mancala-bot" not in asked


def test_a_failed_installation_is_tried_again(install):
    with pytest.raises(SystemExit, match="internet connection"):
        install(failing="discord.py")
    assert "discord.py" in install()


def test_it_goes_on_without_numba(install, capsys):
    install(failing="numba")
    assert "more weakly" in capsys.readouterr().out and not install()
