"""The Discord client, with what every command and delivery needs at hand."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.delivery.painter import Painter
from bot.services.context import Context
from bot.services.errors import StorageError

log = logging.getLogger(__name__)

# Every way in which a request to Discord can fail.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


# The bot has no voice, so the libraries for it are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def bookkeeping() -> Iterator[None]:
    """Around a write that follows a player's action, which they must not hear has failed."""
    try:
        yield
    except StorageError as error:
        log.warning("delivery not noted error=%s", error)


class Client(discord.AutoShardedClient):
    def __init__(self, ctx: Context, shard_count: int | None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Longer waits raise RateLimited, and are tried again later.
            max_ratelimit_timeout=30,
            # For on_socket_raw_receive, which tells a quiet link from a dead one.
            enable_debug_events=True,
            shard_count=shard_count,
        )
        self.ctx = ctx
        self.painter = Painter()
        self.told_of_permissions: deque[object] = deque(maxlen=500)
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    def lock(self, *key: object) -> asyncio.Lock:
        """The lock for one message, which lasts only while someone holds or awaits it."""
        return self._locks.setdefault(key, asyncio.Lock())


Interaction: TypeAlias = discord.Interaction[Client]
