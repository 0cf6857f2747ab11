"""`mancala run` as a real process, against a mock of Discord on loopback."""

import asyncio
import os
import sqlite3
from contextlib import closing

from tests.mock_discord import TOKEN, mock_discord

COMPONENTS_V2 = 1 << 15


async def ending(process):
    log = (await asyncio.wait_for(process.stderr.read(), 40)).decode()
    return await process.wait(), log


async def test_login_sync_moves_a_reconnect_and_sigterm():
    async with mock_discord() as discord, discord.bot() as bot:
        assert "challenge" in {c["name"] for c in await discord.expect("PUT applications")}
        identity = await discord.expect("op 2")
        assert (identity["intents"], identity["shard"]) == (1, [0, 1])

        async def press(user_id, custom_id):
            data = {"custom_id": custom_id, "component_type": 2}
            await discord.interact(user_id, data, discord.message(500))

        first = {"name": "first", "type": 3, "value": "me"}
        await discord.interact(1, {"id": "1", "name": "challenge", "type": 1, "options": [first]})
        offer = (await discord.expect("/callback"))["data"]
        await press(2, offer["components"][0]["components"][0]["custom_id"])
        board = await discord.expect("PATCH webhooks")
        assert board["flags"] == COMPONENTS_V2 and board["content"] is None

        await press(1, "pit:1:0:C")
        board = await discord.expect("PATCH webhooks")
        assert board["bytes"].startswith(b"GIF")
        assert [file["filename"] for file in board["attachments"]] == ["board.gif"]
        assert board["allowed_mentions"]["parse"] == []

        async with discord.bot() as second:
            code, log = await ending(second)
            assert code == 1 and "Another copy" in log

        await discord.socket.send_json({"op": 7, "d": None})
        assert (await discord.expect("op 6"))["session_id"] == "session"

        discord.edits_may_finish.clear()
        await press(1, "pit:1:1:F")
        await discord.expect("PATCH webhooks")
        bot.terminate()
        log = (await bot.stderr.readuntil(b"stopping")).decode()
        await press(2, "pit:1:2:a")
        assert "restarting" in (await discord.expect("/callback"))["data"]["content"]
        discord.edits_may_finish.set()
        assert await discord.expect("closed") == 1000
        code, rest = await ending(bot)

    log += rest
    assert code == 0 and "permissions=309237763072" in log and "applications.commands" in log
    assert TOKEN not in log and "ERROR" not in log and "Traceback" not in log
    assert not {"mancala.db-wal", "mancala.db-shm"} & set(await asyncio.to_thread(os.listdir))
    with closing(sqlite3.connect("mancala.db")) as db:
        assert db.execute("SELECT moves, redraw_at FROM games").fetchall() == [("CF", None)]


async def test_a_rejected_token_gets_one_clear_line():
    async with mock_discord() as discord, discord.bot("wrong.token") as bot:
        code, log = await ending(bot)
    line = log.splitlines()[-1]
    assert code == 1 and "rejected DISCORD_TOKEN" in line and "Traceback" not in log


async def test_a_token_that_the_gateway_rejects_gets_the_same_line():
    async with mock_discord() as discord, discord.bot() as bot:
        discord.revoked = True
        code, log = await ending(bot)
    assert code == 1 and "rejected DISCORD_TOKEN" in log.splitlines()[-1]
