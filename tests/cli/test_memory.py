"""The bot finds how much memory it is allowed, and keeps to it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.chat import painter
from bot.cli import app
from bot.host import memory
from bot.settings import Settings
from engine import new_game
from engine.search import cache, endgames
from engine.search.plain import PlainSearcher
from renderer import board, caches
from tests.club import open_club

V1 = "9:name=systemd:/\n4:memory:/a/b\n0::/\n"
V2 = "0::/a/b\n"


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        (V1, {"memory/a/b/memory.limit_in_bytes": 256, "memory/memory.limit_in_bytes": 2**40}),
        (V1, {"memory/memory.limit_in_bytes": 256}),
        (V2, {"a/b/memory.max": None, "a/memory.max": 256}),
        (V2, {"a/b/memory.max": 512, "a/b/memory.high": 256}),
        ("0::/\n", {"memory.max": 256}),
    ],
)
def test_the_lowest_limit_counts(tmp_path, groups, limits):
    files = {f"sys/fs/cgroup/{name}": mb * 2**20 if mb else "max" for name, mb in limits.items()}
    for name, value in (files | {"proc/self/cgroup": groups.strip()}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert memory.allowed_mb(tmp_path) == 256


def test_without_a_cgroup_the_machines_memory_counts(tmp_path, monkeypatch):
    machine = {"SC_PHYS_PAGES": 2**18, "SC_PAGE_SIZE": 4096}
    monkeypatch.setattr(os, "sysconf", machine.get, raising=False)
    assert memory.allowed_mb(tmp_path) == 1024 - 64


def test_the_search_is_sized_to_fit_and_a_hosts_setting_wins():
    assert memory.sized(Settings(), 512) == memory.sized(Settings(), None)
    assert memory.sized(Settings(), 256).endgame_mb == 10
    assert memory.sized(Settings(endgame_mb=90), 256).endgame_mb == 90
    assert memory.sized(Settings(search_workers=2), 512).table_mb < 128


def test_the_compiled_search_leaves_room_for_the_health_check():
    # In 240 MB, a film that was drawn while `mancala status` ran had its worker killed.
    assert not memory.sized(Settings(), 240).table_mb
    assert memory.sized(Settings(), 256).table_mb


def test_nothing_is_compiled_where_that_does_not_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "allowed_mb", lambda: 256)
    loader, rules = memory.loader_for(Settings(cache=tmp_path / "cold"))(), new_game().rules
    assert not loader.is_building(rules, loader.deadline(rules, 15))
    with loader.searcher(rules, loader.deadline(rules, 0.01)) as searcher:
        assert isinstance(searcher, PlainSearcher)
    assert not (tmp_path / "cold").exists()


@pytest.mark.parametrize(("allowed", "forgets"), [(256, True), (512, False), (None, False)])
async def test_parts_of_pictures_are_not_hoarded_where_memory_is_short(
    monkeypatch, tmp_path, allowed, forgets
):
    monkeypatch.setattr(memory, "allowed_mb", lambda: allowed)
    monkeypatch.setattr(painter, "FORGET_AFTER", 3)
    caches.forget()
    async with open_club(tmp_path / "mancala.db") as club:
        table, sizes = await club.start(), []
        for _ in range(4):
            await table.press(table.pits()[0])
            sizes.append(board._filled.cache_info().currsize)
    assert (sizes != sorted(sizes)) == forgets


def test_what_is_lacking_is_named(tmp_path):
    def lacks(allowed):
        return " ".join(memory.doing_without(Settings(cache=tmp_path), allowed))

    assert not lacks(512)
    assert "does not fit" in lacks(128)
    assert "compiled search" in lacks(256) and "mancala prepare" in lacks(256)
    code = cache.portable_folder(tmp_path)
    code.mkdir()
    (code / cache.SEAL).write_bytes(cache.digest(code))
    assert "compiled search" not in lacks(256) and "endgame table" in lacks(256)
    endgames.path_of(tmp_path, endgames.seeds_within(10), False).touch()
    assert "full-sized" in lacks(256) and "mancala prepare" not in lacks(256)


def test_status_says_what_the_bot_is_doing_without(monkeypatch):
    for allowed, said in (512, "nothing"), (128, "the compiled search"):
        monkeypatch.setattr(memory, "allowed_mb", lambda mb=allowed: mb)
        output = CliRunner().invoke(app, ["status"]).output
        assert f"Memory allowed: {allowed} MB\nDoing without: {said}" in output


def test_the_bot_and_its_workers_leave_out_what_they_do_not_need():
    Path(".env").write_text("MANCALA_BACKUP_DAYS=3\n")
    script = """
import sys, bot.__main__, bot.workers, bot.computer.rules.reviews, bot.computer.rules.duel
assert not {"discord", "typer", "pydantic"} & set(sys.modules)
from bot.cli import hosting
assert hosting.load_settings().backup_days == 3 and "chardet" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
