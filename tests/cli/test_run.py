"""`mancala run` as a real process, against a mock of Discord on loopback."""

import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.mock_discord import mock_discord
from tests.mock_discord.gateway import RECONNECT
from tests.mock_discord.players import start_game
from tests.mock_discord.world import PATIENCE, TOKEN
from tests.systems import is_private, terminate

COMPONENTS_V2 = 1 << 15


async def ending(process):
    log = (await asyncio.wait_for(process.stderr.read(), 40)).decode()
    return await process.wait(), log


async def test_login_sync_moves_a_reconnect_and_sigterm():
    async with mock_discord(deadline=PATIENCE) as discord:
        channel, (shard,) = discord.add_channel(), discord.gateway.shards
        async with discord.bot() as bot:
            assert "challenge" in {c["name"] for c in await discord.expect("PUT applications")}
            identity = await discord.expect("op 2")
            assert (identity["intents"], identity["shard"]) == (1, [0, 1])

            table = await start_game(discord, channel)
            assert table.board.flags == COMPONENTS_V2 and not table.board.content

            press = await table.press("C")
            board = await discord.expect(f"{press.token}/messages/@original")
            assert board["magic"].startswith(b"GIF")
            assert [file["filename"] for file in board["attachments"]] == ["board.gif"]
            assert board["allowed_mentions"]["parse"] == []
            await table.see("C")
            assert is_private(Path("mancala.db")) and is_private(Path("mancala.db-wal"))

            async with discord.bot() as second:
                code, log = await ending(second)
                assert code == 1 and "Another copy" in log

            await shard.send(RECONNECT)
            assert (await discord.expect("op 6"))["session_id"] == "session-0"

            discord.api.edits_may_finish.clear()
            press = await table.press("F")
            await discord.expect(f"{press.token}/messages/@original")
            terminate(bot)
            log = (await bot.stderr.readuntil(b"stopping")).decode()
            late = await discord.press(table.north, table.board, "pit:1:2:a")
            assert "restarting" in (await discord.until("a refusal", lambda: late.original)).text
            discord.api.edits_may_finish.set()
            assert await discord.expect("closed") == 1000
            code, rest = await ending(bot)
            assert table.shows(table.game.play("F"))

    log += rest
    assert code == 0 and "permissions=309237763072" in log and "applications.commands" in log
    assert TOKEN not in log and "ERROR" not in log and "Traceback" not in log
    assert not {"mancala.db-wal", "mancala.db-shm"} & set(await asyncio.to_thread(os.listdir))
    with closing(sqlite3.connect("mancala.db")) as db:
        assert db.execute("SELECT moves FROM games").fetchall() == [("CF",)]


async def test_a_rejected_token_gets_one_clear_line():
    async with mock_discord() as discord, discord.bot("wrong.token") as bot:
        code, log = await ending(bot)
    line = log.splitlines()[-1]
    assert code == 1 and "rejected DISCORD_TOKEN" in line and "Traceback" not in log


async def test_a_token_that_the_gateway_rejects_gets_the_same_line():
    async with mock_discord() as discord, discord.bot() as bot:
        discord.gateway.rejects_token = True
        code, log = await ending(bot)
    assert code == 1 and "rejected DISCORD_TOKEN" in log.splitlines()[-1]
