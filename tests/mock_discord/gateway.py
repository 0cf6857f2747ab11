"""The gateway, and the ways in which one shard's link can fail."""

import itertools

from aiohttp import web

from tests.mock_discord import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, MEMBERS, HELLO, ACK = 0, 1, 2, 6, 7, 8, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004


class Shard:
    def __init__(self, world, number):
        self._world, self._number, self._sequence = world, number, itertools.count(1)
        self._socket, self._greeting, self._deaf = None, None, False

    @property
    def is_up(self):
        return self._can_send and not self._greeting

    @property
    def _can_send(self):
        return self._socket is not None and not (self._socket.closed or self._deaf)

    def deafen(self):
        """The socket stays open, but nothing is answered or delivered until `restore`."""
        self._deaf = True

    async def drop(self):
        """Close the socket. The bot comes back at once."""
        await self._socket.close(code=UNKNOWN_ERROR)

    async def refuse(self):
        """Close the socket, and leave the bot's attempt to resume unanswered until `restore`."""
        self.deafen()
        await self.drop()

    async def restore(self):
        self._deaf = False
        await self._welcome()
        await self._world.until("the shard to be back", lambda: self.is_up)

    async def send(self, op, data=None, **more):
        if self._can_send:
            await self._socket.send_json({"op": op, "d": data} | more)

    async def dispatch(self, event, data):
        await self.send(DISPATCH, data, t=event, s=next(self._sequence))

    async def greet(self, socket, op):
        self._socket, self._greeting = socket, op
        await self._welcome()

    async def _welcome(self):
        if not self._can_send:
            return
        if self._greeting == RESUME:
            await self.dispatch("RESUMED", {})
        elif self._greeting == IDENTIFY:
            await self._ready()
        self._greeting = None

    async def _ready(self):
        servers = [each for each in self._world.servers.values() if each.shard == self._number]
        ready = {
            "user": payloads.user(payloads.APP),
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": f"session-{self._number}",
            "resume_gateway_url": f"{self._world.url}/gateway",
            "shard": [self._number, self._world.shard_count],
            "application": {"id": str(payloads.APP), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for server in servers:
            await self.dispatch("GUILD_CREATE", payloads.guild(server))


class Gateway:
    def __init__(self, world, heartbeat):
        self.shards = [Shard(world, number) for number in range(world.shard_count)]
        self.rejects_token = False
        self._world, self._heartbeat = world, heartbeat

    async def handle(self, request):
        socket, shard = web.WebSocketResponse(), None
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": self._heartbeat * 1000}})
        async for frame in socket:
            sent = frame.json()
            op, data = sent["op"], sent["d"]
            if op == HEARTBEAT and shard:
                await shard.send(ACK)
            elif op == HEARTBEAT:
                await socket.send_json({"op": ACK})
            elif op == IDENTIFY and self.rejects_token:
                await socket.close(code=AUTHENTICATION_FAILED)
            elif op in (IDENTIFY, RESUME):
                number = data["shard"][0] if op == IDENTIFY else data["session_id"].split("-")[1]
                shard = self.shards[int(number)]
                await shard.greet(socket, op)
            elif op == MEMBERS and shard:
                await shard.dispatch("GUILD_MEMBERS_CHUNK", _chunk(data))
            self._world.note(f"op {op}", data)
        self._world.note("closed", socket.close_code)
        return socket


def _chunk(asked):
    return {
        "guild_id": str(asked["guild_id"]),
        "members": [payloads.member(int(user_id)) for user_id in asked.get("user_ids", ())],
        "chunk_index": 0,
        "chunk_count": 1,
        "nonce": asked.get("nonce"),
    }
