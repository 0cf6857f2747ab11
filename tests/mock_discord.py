"""Just enough of Discord's HTTP API and gateway, on loopback, to run the bot as a real process."""

import asyncio
import itertools
import json
import os
import sys
from contextlib import asynccontextmanager

from aiohttp import web

TOKEN = "good.test.token"
APP, GUILD, CHANNEL = "10", "20", "30"
BOT = {"id": APP, "username": "mancala", "discriminator": "0", "avatar": None, "bot": True}
ROOM = {"id": CHANNEL, "type": 0, "name": "games", "position": 0, "permission_overwrites": []}

# The real command line, with discord.py's two addresses pointed at the mock.
LAUNCH = """
import sys, discord, yarl
discord.http.Route.BASE = sys.argv[1] + "/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1] + "/gateway")
from bot.cli import app
app(["run"])
"""


def reply(data, status=200):
    # discord.py compares the content type whole, so it must carry no charset.
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json"
    )


class MockDiscord:
    def __init__(self):
        self.url, self.socket, self.commands = "", None, []
        self.revoked = False
        self.events = asyncio.Queue()
        self.edits_may_finish = asyncio.Event()
        self.edits_may_finish.set()
        self._ids, self._sequence = itertools.count(1000), itertools.count(1)

    async def expect(self, name):
        """The body of the next request or gateway command whose name holds `name`."""
        async with asyncio.timeout(30):
            while True:
                seen, body = await self.events.get()
                if name in seen:
                    return body

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def interact(self, user_id, data, message=None):
        user = {"id": str(user_id), "username": f"u{user_id}", "discriminator": "0", "avatar": None}
        member = {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}
        payload = {
            "id": str(next(self._ids)),
            "application_id": APP,
            "type": 3 if message else 2,
            "token": "interaction-token",
            "version": 1,
            "guild_id": GUILD,
            "channel": ROOM,
            "member": member,
            "locale": "en-US",
            "app_permissions": "309237763072",
            "attachment_size_limit": 10 << 20,
            "data": data,
        }
        await self.dispatch(
            "INTERACTION_CREATE", payload | ({"message": message} if message else {})
        )

    def message(self, message_id):
        empty = dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ())
        return empty | {
            "id": str(message_id),
            "channel_id": CHANNEL,
            "author": BOT,
            "content": "",
            "type": 0,
            "edited_timestamp": None,
        }

    async def _api(self, request):
        path, body = request.match_info["path"], None
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"]) | {"bytes": form["files[0]"].file.read()}
        elif request.can_read_body:
            body = await request.json()
        self.events.put_nowait((f"{request.method} {path}", body))

        by_token = path.startswith(("interactions", "webhooks"))
        if not by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if path == "users/@me":
            return reply(BOT)
        if path.endswith("applications/@me"):
            about = dict.fromkeys(("name", "description", "verify_key"), "")
            flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
            return reply({"id": APP, "icon": None, "owner": BOT} | about | flags)
        if path == "gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return reply({"url": f"{self.url}/gateway", "shards": 1, "session_start_limit": limit})
        if path.endswith("/commands"):
            if request.method == "PUT":
                self.commands = [c | {"id": "1", "application_id": APP} for c in body]
            return reply(self.commands)
        if path.endswith("/callback"):
            return reply({"interaction": {"id": "1", "type": 2, "response_message_id": "500"}})
        if request.method == "PATCH":
            await self.edits_may_finish.wait()
            return reply(self.message(500))
        return reply(self.message(next(self._ids)))

    async def _gateway(self, request):
        self.socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2 and self.revoked:
                await socket.close(code=4004)
            elif sent["op"] == 2:
                await self._ready()
            elif sent["op"] == 6:
                await self.dispatch("RESUMED", {})
            self.events.put_nowait((f"op {sent['op']}", sent["d"]))
        self.events.put_nowait(("closed", socket.close_code))
        return socket

    async def _ready(self):
        ready = {
            "user": BOT,
            "guilds": [{"id": GUILD, "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"{self.url}/gateway",
            "shard": [0, 1],
            "application": {"id": APP, "flags": 0},
        }
        await self.dispatch("READY", ready)
        await self.dispatch("GUILD_CREATE", {"id": GUILD, "name": "Club", "channels": [ROOM]})

    @asynccontextmanager
    async def bot(self, token=TOKEN):
        """`mancala run` in a process of its own, with its log on `stderr`."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", LAUNCH, self.url),
            env=os.environ | {"DISCORD_TOKEN": token, "MANCALA_LOG_LEVEL": "debug"},
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()


@asynccontextmanager
async def mock_discord():
    mock, app = MockDiscord(), web.Application()
    app.router.add_route("*", "/api/{path:.*}", mock._api)
    app.router.add_get("/gateway{slash:/?}", mock._gateway)
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    mock.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield mock
    finally:
        await runner.cleanup()
