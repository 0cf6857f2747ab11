"""Install what the project needs in .venv, unless that is done: `install.py [EXTRA]`.

The Makefile and mancala.cmd run this before every command. It needs only the standard library, and
an old Python can run it far enough to say that it is too old.
"""

import hashlib
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
IS_WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")
# The environment's own Python runs this, since the one that runs us may have no tomllib.
LIST_NEEDS = """
import pathlib, sys, tomllib
project = tomllib.loads(pathlib.Path("pyproject.toml").read_text("utf-8"))["project"]
needs, extras = project["dependencies"], sys.argv[1:]
for extra in extras:
    for need in project["optional-dependencies"][extra]:
        if need.startswith(project["name"] + "["):
            extras.append(need.partition("[")[2].rstrip("]"))
        else:
            needs.append(need)
print(*needs, sep="\\n")
"""


def main(extras: "list[str]") -> None:
    if not _has_environment():
        _make_environment()
    stamp = VENV / "-".join([".installed", *extras])
    # The folder counts, since an installed project points to where it was.
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([bytes(ROOT), *sources])).digest()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        _install(extras)
        stamp.write_bytes(wanted)


def _has_environment() -> bool:
    """Say whether .venv works. An earlier try may have broken off, or its Python may be gone."""
    command = [str(PYTHON), "-c", "import pip"]
    return PYTHON.exists() and not subprocess.call(command, stderr=subprocess.DEVNULL)


def _make_environment() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12")
    if not find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make a virtual environment. "
            "On Debian or Ubuntu: sudo apt install python3-venv"
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("The .venv folder could not be made. Move the project to a folder of your own.")


def _install(extras: "list[str]") -> None:
    print("Installing what the bot needs. This can take a few minutes.", flush=True)
    listed = subprocess.check_output([str(PYTHON), "-c", LIST_NEEDS, *extras], cwd=ROOT)
    needs = listed.decode().splitlines()
    numba = [need for need in needs if need.startswith("numba")]
    # Windows runs the project from its folder, whose name an editable install may fail to encode.
    is_installed = _pip(*(need for need in needs if need not in numba)) and (
        IS_WINDOWS or _pip("--no-deps", "-e", ".")
    )
    if not is_installed:
        sys.exit(
            "The installation failed, for the reason above. Check the internet connection and "
            "the room on the disk, and try again."
        )
    if numba and not _pip(*numba):
        print(
            "numba could not be installed, so the computer will play more weakly. "
            "To try again, delete the .venv folder."
        )


def _pip(*arguments: str) -> bool:
    # Python compiles a module when it is first used, and most of them never are.
    options = ["--quiet", "--disable-pip-version-check", "--no-compile", "-c", "constraints.txt"]
    command = [str(PYTHON), "-m", "pip", "install", *options, *arguments]
    return not subprocess.call(command, cwd=ROOT)


if __name__ == "__main__":
    main(sys.argv[1:])
