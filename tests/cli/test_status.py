import asyncio
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.host.health import Health
from storage import schema
from storage.lock import sole_owner
from tests.mock_discord import TOKEN, mock_discord


def status():
    result, plain = (CliRunner().invoke(app, ["status", *each]) for each in (["--json"], []))
    facts = json.loads(result.output)
    assert result.exit_code == (facts["state"] != "up") and "Recent errors" in plain.output
    return facts


async def state_is(state):
    async with asyncio.timeout(60):
        while (facts := await asyncio.to_thread(status))["state"] != state:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    return facts


def test_status_creates_nothing():
    assert status()["state"] == "down" and not list(Path().iterdir())


async def test_a_real_process_is_followed_from_a_failed_start_to_a_kill():
    async with mock_discord() as discord:
        async with discord.bot("wrong.token") as bot:
            await bot.communicate()
        # Forty starts are left before the reserve, and two minutes to spread them over.
        discord.api.logins |= {"remaining": 140, "reset_after": 120_000}
        async with discord.bot() as bot:
            await asyncio.wait_for(bot.stderr.readuntil(b"before connecting seconds=3"), 60)
            began = time.monotonic()
            await discord.expect("op 2")
            assert time.monotonic() - began > 2
            facts = await state_is("up")
            assert facts["started_at"] <= facts["heard_at"] <= time.time()
            (error,) = facts["errors"]
            assert "rejected DISCORD_TOKEN" in error["message"] and TOKEN not in str(facts)
        await state_is("down")


@pytest.mark.parametrize(
    ("started", "written", "heard", "due", "state"),
    [
        (9999, 5, 40, 100, "up"),
        (9999, 99, 99, 100, "stuck"),
        (9999, 5, None, 100, "connecting"),
        (9999, 5, 200, 100, "silent"),
        (9999, 5, 40, 1000, "behind"),
        (100, 5, 40, 9999, "up"),
    ],
)
def test_each_state(started, written, heard, due, state):
    now, path = int(time.time()), Path("mancala.db")
    schema.migrate(path)
    with closing(sqlite3.connect(path)) as db, db:
        sql = "INSERT INTO agenda (task, kind, subject_id, due_at, lane) VALUES (?, '', 1, ?, 1)"
        db.executemany(sql, [("show", now - due), ("alert", now + 60)])
    said = Health(
        started_at=now - started, written_at=now - written, heard_at=heard and now - heard
    )
    Path("mancala.db.status").write_text(said.model_dump_json())
    with sole_owner(path):
        facts = status()
    assert facts["state"] == state
    assert facts["overdue"] == [{"task": "show", "count": 1, "since": now - due}]


async def test_players_and_games_by_day(club):
    for _ in range(3):
        await club.start()
    await club.play()
    now = int(time.time())
    for game_id, days_ago in enumerate([9, 1, 0, 0], start=1):
        club.sql("UPDATE games SET started_at = ? WHERE id = ?", now - days_ago * 86400, game_id)
    facts = await asyncio.to_thread(status)
    assert [(day["games"], day["players"]) for day in facts["days"]] == [(1, 2), (2, 2)]
    assert facts["running_games"] == 4
