"""The real bot, in this process, against a mock of Discord that is slow or says to wait."""

import asyncio
from pathlib import Path

import pytest
import yarl

from bot.app import create_bot
from bot.chat import channels
from bot.chat.message import Note
from bot.chat.payload import Payload
from bot.errors import FAILURES
from bot.settings import Settings
from tests.mock_discord import TOKEN, mock_discord, payloads
from tests.mock_discord.interactions import User
from tests.mock_discord.players import new_user, start_game
from tests.mock_discord.world import PATIENCE, Refused

HELLO = Payload(Note("hello"))


@pytest.fixture
async def discord(monkeypatch):
    async with mock_discord(deadline=PATIENCE) as mock:
        monkeypatch.setattr("discord.http.Route.BASE", f"{mock.url}/api")
        monkeypatch.setattr(
            "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", yarl.URL(f"{mock.url}/gateway")
        )
        mock.here, mock.there = mock.add_channel(), mock.add_channel()
        yield mock


@pytest.fixture
async def bot(discord):
    async with create_bot(Settings(database=Path("mancala.db"), endgame_mb=0)) as bot:
        bot._connection.guild_ready_timeout = 0.05
        running = asyncio.create_task(bot.start(TOKEN))
        await discord.until("both servers", lambda: bot.is_ready() and len(bot.guilds) == 2)
        yield bot
    await running


def requests(discord, ending):
    return [body for name, body in discord.events if name.endswith(ending)]


async def test_no_first_response_carries_a_file_and_a_challenge_still_pings(discord, bot):
    south, north = new_user(), new_user()
    asked = await discord.command(
        south, discord.here, "challenge", first="me", opponent=User(north)
    )
    await discord.until("a picture", lambda: asked.original and asked.original.attachments)
    assert discord.here.pings(north) == [asked.original]

    table = await start_game(discord, discord.there)
    await table.play("A")
    why = await discord.press(table.north, table.board, table.board.buttons("why:")[0])
    await discord.until("the explanation", lambda: why.original and why.original.attachments)
    assert why.original.is_private and table.board.attachments
    assert not [body for body in requests(discord, "/callback") if "magic" in body]


async def give_up_on(discord, sending, refused):
    """Stop waiting for a request that is sitting out a limit, as the bot does after a while."""
    task = asyncio.create_task(sending)
    await discord.until("a 429", refused)
    await asyncio.sleep(0.2)
    task.cancel()
    await asyncio.wait([task])


async def test_nothing_is_sent_to_a_limited_channel_until_its_time(discord, bot):
    api, here = discord.api, discord.here
    api.limit(here, 300)
    await give_up_on(discord, channels.send(bot, here.id, HELLO), lambda: api.times_limited[here])
    with pytest.raises(FAILURES):
        await channels.send(bot, here.id, HELLO)
    assert api.times_limited[here] == 1
    assert await channels.send(bot, discord.there.id, HELLO) in discord.there.messages


async def test_a_short_limit_is_waited_out(discord, bot):
    api, here = discord.api, discord.here
    api.limit(here, 1)
    await give_up_on(discord, channels.send(bot, here.id, HELLO), lambda: api.times_limited[here])
    assert await channels.send(bot, here.id, HELLO) in here.messages
    assert api.times_limited[here] == 1


async def test_a_ban_by_cloudflare_stops_every_request(discord, bot):
    discord.api.banned_for = 300
    for channel in (discord.here, discord.there):
        with pytest.raises(FAILURES):
            await channels.send(bot, channel.id, HELLO)
    assert len(requests(discord, "/messages")) == 1


async def test_a_board_is_shown_as_soon_as_the_bot_is_given_a_role(discord, bot):
    async def refuse(method, path, _body):
        if method != "GET" and not path.endswith("/callback"):
            raise Refused(403, 50001, "Missing Access")

    table, server = await start_game(discord, discord.here), discord.here.server
    discord.api.meddlers.append(refuse)
    press = await table.press("A")
    await discord.until("the bot to give up", lambda: requests(discord, press.token)[1:])
    discord.api.meddlers.clear()

    update = payloads.member(payloads.APP) | {"guild_id": str(server.id), "roles": ["77"]}
    await discord.gateway.shards[0].dispatch("GUILD_MEMBER_UPDATE", update)
    # Left to itself, it would try again after a minute.
    await table.see("A", seconds=20)
