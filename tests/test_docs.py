"""The manual's examples run, its links lead somewhere, and it names what there is."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot import features
from bot.cli import app
from bot.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in read(p)], ids=lambda p: p.name)
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_command_line_examples(monkeypatch):
    monkeypatch.setenv("MANCALA_ENDGAME_MB", "0")
    shutil.copy(ROOT / "tests/data/v1/game.txt", "game.txt")
    lines = re.findall(r"^mancala (.*)", read("docs/python.md"), re.MULTILINE)
    assert lines
    for line in lines:
        assert CliRunner().invoke(app, shlex.split(line, comments=True)).exit_code == 0, line


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', read(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / (file or page.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_every_command_option_and_setting_is_in_the_manual():
    manual = read("docs/reference.md")
    for command in features.COMMANDS:
        options = (
            p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters
        )
        assert f"`/{' '.join([command.name, *options])}`" in manual
    for name in Settings.model_fields:
        assert f"{name.upper()}`" in read("docs/hosting.md")
