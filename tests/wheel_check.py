"""Build a wheel, install it afresh, and play with it outside the checkout: `make wheel-check`."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("bot", "engine", "renderer", "storage")


def build_and_install(folder):
    # From a copy, since setuptools would reuse whatever an earlier build left in build/.
    source, junk = folder / "source", shutil.ignore_patterns("__pycache__")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=junk)
    wanted = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)

    venv.create(folder / "venv")
    python = folder / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, source], check=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not (missing := wanted - set(archive.namelist())), f"not in the wheel: {missing}"
    install = ["install", "--no-compile", "-c", ROOT / "constraints.txt", f"{wheel}[demo]"]
    subprocess.run([*pip, "--python", python, *install], check=True)
    return python


async def play():
    import bot
    from tests.club import open_club
    from tests.demo import is_served_on_loopback, running_demo
    from tests.screen import text

    assert Path(sys.prefix) in Path(bot.__file__).parents
    with running_demo(sys.executable) as url:
        assert is_served_on_loopback(url)
    async with open_club(Path("check.db")) as club:
        table = await club.start(variant="walak-pussa")
        await table.play_out()
        assert "rating" in text(table.board) and table.board.attachments
        table = await club.play()
        await table.press("A")
        assert "**Computer** sowed" in text(table.board)
        with club.locale("ja"):
            assert "今日のパズル" in text(await club.ask(club.alice, "puzzle"))


def main():
    with tempfile.TemporaryDirectory() as name:
        python = build_and_install(Path(name))
        shutil.copytree(ROOT / "tests", Path(name) / "tests")
        subprocess.run([python, "-m", "tests.wheel_check", "play"], check=True, cwd=name)
        subprocess.run([python.with_name("mancala"), "render"], check=True, cwd=name)
    print("The wheel holds every file, and plays.")


if __name__ == "__main__":
    asyncio.run(play()) if sys.argv[1:] == ["play"] else main()
