"""The HTTP API, and the ways in which it can fail."""

import asyncio
import json
import time
from collections import Counter

from aiohttp import web

from tests.mock_discord import payloads
from tests.mock_discord.interactions import UPDATE
from tests.mock_discord.world import TOKEN, Refused

THREADS_A_BUCKET, THREAD_BUCKET_SECONDS = 50, 300


class Api:
    def __init__(self, world, gateway, interactions):
        self.commands = []
        self.application = payloads.application() | {"bot_public": True}
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        # While set, every request gets a 502.
        self.is_down = False
        # While set, Cloudflare answers every request, and says to wait so many seconds.
        self.banned_for = 0
        # Until when, in `time.monotonic`, a channel answers 429, and how often each has.
        self.limited_until, self.times_limited = {}, Counter()
        self.edits_may_finish = asyncio.Event()
        self.edits_may_finish.set()
        # Each is given a request's method, path and body, and may change it, wait or refuse it.
        self.meddlers = []
        # If set, posted pictures are kept, and served as this makes them.
        self.cdn, self._files = None, {}
        self._world, self._gateway, self._interactions = world, gateway, interactions
        self._by_nonce, self._limits = {}, {}

    def limit(self, channel, seconds):
        """It answers 429 for so long, counted from the next request to it."""
        self._limits[channel] = seconds

    async def handle(self, request):
        path = request.match_info["path"]
        try:
            body, file = await _body(request)
        except ConnectionError:  # The bot gave up on it, or was stopped.
            return web.Response(status=400)
        self._world.note(f"{request.method} {path}", body)
        if request.method == "PATCH" or (path.endswith("/callback") and body["type"] == UPDATE):
            await self.edits_may_finish.wait()
        if self.banned_for:
            return web.Response(status=429, headers={"Retry-After": str(self.banned_for)})
        if self.is_down:
            return web.Response(status=502, text="Bad Gateway")
        by_token = path.startswith(("interactions", "webhooks"))
        if not by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _reply({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            for meddle in self.meddlers:
                await meddle(request.method, path, body)
            if self.cdn and file:
                self._host(body, file)
            if path.endswith("/commands") and request.method == "GET":
                return _reply(_as_held(self.commands, "with_localizations" in request.query))
            return await self._route(request.method, path.split("/"), body)
        except Refused as refusal:
            return _reply(refusal.body, refusal.status)
        finally:
            self._world.wake()

    async def serve_file(self, request):
        return web.Response(body=self.cdn(self._files[request.match_info["message"]]))

    def _host(self, body, file):
        name = str(payloads.snowflake())
        self._files[name], url = file, f"{self._world.url}/cdn/{name}?hm=signature"
        for part in body.get("components") or ():
            for item in part.get("items", ()):
                item["media"] = {"url": url, "proxy_url": url}

    async def _route(self, method, path, body):
        match method, *path:
            case "GET", "users", "@me", "guilds":
                return _reply(list(map(payloads.guild, self._world.servers.values())))
            case "GET", "guilds", server_id:
                return _reply(payloads.guild(self._world.servers[int(server_id)]))
            case "GET", "users", user_id:
                return _reply(payloads.user(payloads.APP if user_id == "@me" else int(user_id)))
            case "GET", *_, "applications", "@me":
                return _reply(self.application)
            case "PATCH", "applications", "@me":
                if not self.application["bot_public"]:
                    raise Refused(400, 50035, "Private application cannot have install fields")
                self.application |= body
                return _reply(self.application)
            case "GET", "gateway", "bot":
                where = {"url": f"{self._world.url}/gateway", "shards": self._world.shard_count}
                return _reply(where | {"session_start_limit": self.logins})
            case _, "applications", app_id, "commands":
                if method == "PUT":
                    added = {"id": "1", "application_id": app_id, "description": ""}
                    self.commands = [added | each for each in body]
                return _reply(self.commands)
            case "GET", "guilds", server_id, "members", user_id:
                if int(server_id) not in self._world.servers:
                    raise Refused(404, 10004, "Unknown Guild")
                return _reply(payloads.member(int(user_id)))
            case "POST", "interactions", _, token, "callback":
                return _reply(self._interactions.callback(token, body))
            case "POST", "webhooks", _, token:
                return _reply(self._interactions.webhook(token).follow_up(body).payload())
            case _, "webhooks", _, token, "messages", name:
                return _on_message(method, self._interactions.webhook(token).find(name), body)
            case _, "channels", channel_id, *rest:
                if int(channel_id) not in self._world.channels:
                    raise Refused(404, 10003, "Unknown Channel")
                return await self._in_channel(
                    method, self._world.channels[int(channel_id)], rest, body
                )
        raise Refused(404, 0, "404: Not Found")

    async def _in_channel(self, method, channel, path, body):
        if channel in self._limits:
            self.limited_until[channel] = time.monotonic() + self._limits.pop(channel)
        if (left := self.limited_until.get(channel, 0) - time.monotonic()) > 0:
            self.times_limited[channel] += 1
            return _too_many_requests(left)
        match method, *path:
            case ["DELETE"]:
                channel.parent.threads.remove(self._world.channels.pop(channel.id))
                return _reply(payloads.channel(channel))
            case ["GET" | "PATCH"]:
                channel.is_archived = (body or {}).get("archived", channel.is_archived)
                return _reply(payloads.channel(channel))
            case "POST", "messages":
                return _reply(self._send(channel, body).payload())
            case _, "messages", message_id:
                return _on_message(method, channel.find(message_id), body)
            case "POST", "messages", message_id, "threads":
                return await self._start_thread(channel.find(message_id), body["name"])
        raise Refused(404, 0, "404: Not Found")

    def _send(self, channel, body):
        if not body.get("enforce_nonce"):
            return channel.post(body)
        if body["nonce"] not in self._by_nonce:
            self._by_nonce[body["nonce"]] = channel.post(body)
        return self._by_nonce[body["nonce"]]

    async def _start_thread(self, message, name):
        if message.id in self._world.channels:
            raise Refused(400, 160004, "A thread has already been created for this message")
        parent, thread = message.channel, payloads.channel(self._world.add_thread(message, name))
        shard = self._gateway.shards[parent.server.shard]
        await shard.dispatch("THREAD_CREATE", thread | {"newly_created": True})
        left = THREADS_A_BUCKET - len(parent.threads) % THREADS_A_BUCKET
        return _reply(
            thread, 201, _bucket("threads", THREADS_A_BUCKET, left, THREAD_BUCKET_SECONDS)
        )


async def _body(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None, None
    parts = {part.name: await part.read() async for part in await request.multipart()}
    # Enough of a file to tell its kind, since a flood of whole pictures would fill the memory.
    file = bytes(parts.get("files[0]", b""))
    return json.loads(parts["payload_json"]) | {"magic": file[:8]}, file


def _as_held(value, with_translations):
    """Discord leaves out what is false or empty, and translations unless they are asked for."""
    if isinstance(value, list):
        return [_as_held(each, with_translations) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _as_held(each, with_translations)
        for key, each in value.items()
        if each is not False and each != [] and (with_translations or "_localizations" not in key)
    }


def _on_message(method, message, body):
    if method == "DELETE":
        del message.channel.messages[message.id]
        return web.Response(status=204)
    if method == "PATCH":
        message.edit(body)
    return _reply(message.payload())


def _too_many_requests(seconds):
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    headers = {"Via": "1.1 google", "Retry-After": f"{seconds:.0f}", "X-RateLimit-Scope": "user"}
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return _reply(body, 429, headers | _bucket("channel", 5, 0, seconds))


def _bucket(name, limit, remaining, seconds):
    return {
        "X-RateLimit-Bucket": name,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(remaining),
        "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
        "X-RateLimit-Reset-After": f"{seconds:.3f}",
    }


def _reply(data, status=200, headers=None):
    # discord.py compares the content type whole, so it must carry no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")
