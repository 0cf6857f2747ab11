"""The host's clock is changed while the bot is stopped."""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import closing

from storage.ratings import Tier
from storage.times import DAY, MINUTE
from tests.mock_discord.players import start_game
from tests.process.host import FAULTY_CLOCK, open_host
from tests.systems import terminate


def column(host, query):
    with closing(sqlite3.connect(host.folder / "mancala.db")) as db:
        return [value for (value,) in db.execute(query)]


async def stop(host):
    terminate(host.process, host.folder)
    await host.process.wait()
    assert "ERROR" not in host.log() and "restored copy" not in host.log()


async def status(host):
    code = FAULTY_CLOCK + "from bot.cli import app; app(['status', '--json'])"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, cwd=host.folder, stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await process.communicate())[0])


async def test_starts_nine_hours_behind_and_a_year_ahead_harm_nothing(tmp_path):
    async with open_host(tmp_path / "host") as host:
        await host.ready()
        table = await start_game(host.discord, host.here, clock=8)
        await table.play("Aa")
        await stop(host)

        host.hours_behind.touch()
        async with host.running():
            await host.ready()
            await table.play("C")
            await host.loses_on_time(table)
            assert abs(host.finished_at(table) - time.time()) < MINUTE
            await stop(host)

        host.hours_behind.unlink()
        host.year_ahead.touch()
        async with host.running():
            await host.ready()
            facts = await status(host)
            await stop(host)

    tiers = column(host, "SELECT tier FROM ratings")
    assert len(tiers) == 2 and Tier.UNLISTED not in tiers
    chores = column(host, "SELECT due_at FROM agenda WHERE kind = 'bot'")
    assert max(chores) <= time.time() + DAY
    assert facts["state"] == "up" and not facts["overdue"]
    assert abs(facts["started_at"] - time.time()) < 5 * MINUTE
    assert "the host's clock is wrong" in host.log()
