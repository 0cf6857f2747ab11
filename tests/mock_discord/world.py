"""What the mock remembers: servers, channels, messages, and all that the bot has sent."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from tests.mock_discord.messages import Message
from tests.mock_discord.payloads import EVERYONE, snowflake

TOKEN = "good.test.token"
# For what should happen. Only a failing test waits this long.
PATIENCE = 60


class Refused(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass(eq=False)
class Server:
    id: int
    shard: int
    channels: list = field(default_factory=list, repr=False)
    permissions: int = EVERYONE


@dataclass(eq=False)
class Channel:
    id: int
    server: Server
    name: str = "games"
    parent: "Channel | None" = None
    threads: list = field(default_factory=list, repr=False)
    messages: dict = field(default_factory=dict, repr=False)
    # Deleted messages too.
    history: list = field(default_factory=list, repr=False)
    # The bot's permissions that are taken away here, as they are reported.
    denied: int = 0
    is_archived: bool = False

    def post(self, body):
        message = Message(self, body)
        self.messages[message.id] = message
        self.history.append(message)
        return message

    def find(self, message_id, by_token=False):
        message = self.messages.get(int(message_id))
        if message is None or (message.is_private and not by_token):
            raise Refused(404, 10008, "Unknown Message")
        return message

    def shown(self):
        """What everyone can see here and in its threads."""
        rooms = (self, *self.threads)
        return [each for room in rooms for each in room.messages.values() if not each.is_private]

    def pings(self, user_id):
        """Every message that ever notified the user here."""
        return [each for each in self.history if user_id in each.pinged and not each.is_private]


class World:
    def __init__(self, shard_count):
        self.url, self.shard_count = "", shard_count
        self.servers, self.channels = {}, {}
        # Each request and gateway command, as a name and a body.
        self.events = []
        self._expected, self._changed = 0, asyncio.Event()

    def add_server(self, shard=0):
        """Before the bot connects, as for `add_channel`."""
        server_id = snowflake()
        server_id += ((shard - (server_id >> 22)) % self.shard_count) << 22
        self.servers[server_id] = Server(server_id, shard)
        return self.servers[server_id]

    def add_channel(self, server=None):
        """In a new server, unless one is given."""
        channel = Channel(snowflake(), server or self.add_server())
        channel.server.channels.append(channel)
        self.channels[channel.id] = channel
        return channel

    def add_thread(self, message, name):
        thread = Channel(message.id, message.channel.server, name, message.channel)
        message.channel.threads.append(thread)
        self.channels[thread.id] = thread
        return thread

    def note(self, name, body):
        self.events.append((name, body))
        self.wake()

    def wake(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, what, look, seconds=PATIENCE):
        """The first true value of `look()`, which may also watch something outside the mock."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (found := look()):
                    with suppress(TimeoutError):
                        async with asyncio.timeout(0.1):
                            await self._changed.wait()
                return found
        raise AssertionError(f"waited {seconds} s for {what}")

    async def expect(self, name):
        """The body of the next request or gateway command whose name holds `name`."""

        def later():
            return [n for n in range(self._expected, len(self.events)) if name in self.events[n][0]]

        found, *_ = await self.until(name, later)
        self._expected = found + 1
        return self.events[found][1]
