"""The Discord client, with what every command and delivery needs at hand."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.delivery.painter import Painter
from bot.delivery.tokens import Tokens
from bot.services.context import Context
from bot.services.errors import StorageError

log = logging.getLogger(__name__)
_T = TypeVar("_T")


class Unseen(Exception):
    """Discord made a message private that was meant for all."""


# Every way in which a request to Discord can fail.
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, Unseen)
PATIENCE = 10

# The bot has no voice, so the libraries for it are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def is_refusal(error: Exception) -> bool:
    """As opposed to a failure that will pass by itself."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500 and error.status != 429
    return isinstance(error, Unseen)


@contextmanager
def bookkeeping() -> Iterator[None]:
    """Around a write that follows a player's action, which they must not hear has failed."""
    try:
        yield
    except StorageError as error:
        log.warning("delivery not noted error=%s", error)


async def until_noted(write: Callable[[], Awaitable[None]]) -> None:
    """For the write that follows a new message. Given up, it would lead to a second message."""
    while True:
        try:
            return await write()
        except StorageError as error:
            log.warning("a new message is not noted yet error=%s", error)
            await asyncio.sleep(PATIENCE)


class Client(discord.AutoShardedClient):
    tree: "discord.app_commands.CommandTree[Client]"

    def __init__(self, ctx: Context, shard_count: int | None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.ctx = ctx
        self.painter = Painter()
        self.allows_user_installs = False
        # Discord's number for each command, once they are synced.
        self.command_ids: dict[str, int] = {}
        self.tokens = Tokens(ctx.now)
        self.cooldowns: dict[object, discord.app_commands.Cooldown] = {}
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    def lock(self, *key: object) -> asyncio.Lock:
        """The lock for one message, which lasts only while someone holds or awaits it."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def within(self, request: Awaitable[_T], seconds: float = PATIENCE) -> _T:
        """Give up on a request, which discord.py may retry or hold back for minutes."""
        task = asyncio.ensure_future(request)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            if not (await asyncio.wait([task], timeout=seconds))[0]:
                raise TimeoutError(f"no answer within {seconds} s")
            return task.result()
        finally:
            # Cancelling the request that sits out a global limit would leave that on for ever.
            lifted = self.http._global_over
            if not lifted or lifted.is_set():
                task.cancel()


Interaction: TypeAlias = discord.Interaction[Client]
