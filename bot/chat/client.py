"""The Discord client, with what every command and job needs at hand."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.chat.message import Card
from bot.chat.painter import Painter
from bot.chat.ratelimits import RateLimits
from bot.context import Context
from bot.errors import FAILURES, Unreachable
from bot.schedule.truetime import TrueTime
from bot.schedule.uptime import Uptime
from storage.agenda import Subject
from storage.clocks import Shard
from storage.errors import StorageError
from storage.messages import LiveMessage
from storage.times import MINUTE

log = logging.getLogger(__name__)
_T = TypeVar("_T")

PATIENCE, PATIENCE_FOR_A_CHECK = 10, 5
# A token lasts 15 minutes.
TOKEN_LASTS = 14 * MINUTE

# The bot has no voice, so the libraries for it are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def bookkeeping() -> Iterator[None]:
    """Log a failed write instead of raising, where the player's own action has succeeded."""
    try:
        yield
    except StorageError as error:
        log.warning("delivery not noted error=%s", error)


class Tokens:
    """Keeps in memory the latest token for each message that only a token can edit."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._kept: dict[int, tuple[int, Interaction]] = {}

    def keep(self, message_id: int, interaction: "Interaction") -> None:
        expires = interaction.extras.setdefault("expires", self._now() + TOKEN_LASTS)
        self._kept.pop(message_id, None)
        self._kept[message_id] = expires, interaction
        while self._kept and not self.get(oldest := next(iter(self._kept))):
            del self._kept[oldest]

    def get(self, message_id: int | None) -> "Interaction | None":
        expires, interaction = self._kept.get(message_id or 0, (0, None))
        return interaction if self._now() < expires else None


@dataclass(slots=True)
class Follower:
    """One person's private copy of a live message. See `followers.py`."""

    message_id: int
    # The live message as it stood when the copy was last edited.
    seen: LiveMessage
    # Is handed the `Live`, and gives None once they may no longer see it.
    view: Callable[[Any], Card | None]
    # A player's copy is edited at once, and a spectator's when its turn comes.
    is_player: bool = False


class Client(discord.AutoShardedClient):
    tree: "discord.app_commands.CommandTree[Client]"

    def __init__(self, ctx: Context, true_time: TrueTime, shard_count: int | None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            http_trace=RateLimits(PATIENCE).guard(true_time.trace()),
        )
        self.ctx, self.true_time = ctx, true_time
        self.painter = Painter()
        self.uptime = Uptime(ctx, self, true_time)
        self.allows_user_installs = False
        self.is_computer_weakened = False
        # The application's owner, as Discord last named them.
        self.owner_id = 0
        # Discord's number for each command, once they are synced.
        self.command_ids: dict[str, int] = {}
        self.tokens = Tokens(ctx.now)
        self.followers: dict[Subject, dict[int, Follower]] = {}
        # The spectators whose copies wait for an edit, in order, each of them once.
        self.spectator_queue: dict[tuple[Subject, int], None] = {}
        self.cooldowns: dict[object, discord.app_commands.Cooldown] = {}
        # The latest messages from which a game was set up, so that a second press does nothing.
        self.sent_cards: deque[int] = deque(maxlen=1000)
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    def lock(self, *key: object) -> asyncio.Lock:
        """A lock that lasts only while someone holds or awaits it."""
        return self._locks.setdefault(key, asyncio.Lock())

    def is_locked(self, *key: object) -> bool:
        return key in self._locks

    def in_background(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def within(
        self,
        request: Awaitable[_T],
        seconds: float = PATIENCE,
        if_late: Callable[[], Awaitable[None]] | None = None,
    ) -> _T:
        """Make a request, but give up on it where discord.py would retry or wait for minutes.

        With `if_late`, one that is given up on runs to its end all the same, and then that follows.
        """
        task = asyncio.ensure_future(request)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            if not (await asyncio.wait([task], timeout=seconds))[0]:
                raise TimeoutError(f"no answer within {seconds} s")
            return task.result()
        except (aiohttp.ClientError, OSError) as error:
            raise Unreachable(repr(error)) from error
        finally:
            # Cancelling the request that sits out a global limit would leave that on for ever.
            lifted = self.http._global_over
            if if_late and not task.done():
                self.in_background(_after(task, if_late))
            elif not lifted or lifted.is_set():
                task.cancel()

    def all_shards(self) -> list[Shard]:
        count = self.shard_count or 1
        return [Shard(number, count) for number in range(count)]

    async def answers(self, shard: Shard) -> bool:
        """Check that both the gateway and the API answer.

        Events come in order, so after that no earlier press is still on its way.
        """
        link, me = self.get_shard(shard.id), self.user
        if link is None or link.is_closed() or me is None:
            return False
        served = (g for g in self.guilds if g.shard_id == shard.id and not g.unavailable)
        try:
            if guild := next(served, None):
                asking = guild.query_members(user_ids=[me.id], cache=False)
                await self.within(asking, PATIENCE_FOR_A_CHECK)
            await self.within(self.http.get_user(me.id), PATIENCE_FOR_A_CHECK)
        except FAILURES:
            return False
        return True


async def _after(task: asyncio.Future[Any], then: Callable[[], Awaitable[None]]) -> None:
    await asyncio.wait([task])
    with bookkeeping():
        await then()


Interaction: TypeAlias = discord.Interaction[Client]
