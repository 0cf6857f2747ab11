"""What a feature's rules work with: the world, who is asking, and a way to say no."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, ParamSpec, TypeVar

from bot.i18n import _, ngettext
from bot.workers import Workers
from storage import copies, people
from storage.backups import Backups
from storage.clocks import Shard
from storage.database import Database
from storage.messages import Place
from storage.servers import NO_SERVER, Server
from storage.transaction import Tx

_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Context:
    db: Database
    workers: Workers = field(default_factory=Workers)
    rng: random.Random = field(default_factory=random.Random)
    # Each shard that the bot cannot serve just now, with the time at which it last could.
    outages: dict[Shard, int] = field(default_factory=dict)
    backups: Backups | None = None

    def now(self) -> int:
        return self.db.now()


class Refusal(Exception):
    """Nothing was changed. It tells the player why and what to do instead, in their language."""

    def __init__(self, sentence: str, /, **values: object) -> None:
        super().__init__(_(sentence, **values))

    @classmethod
    def counted(cls, one: str, many: str, n: int, /, **values: object) -> "Refusal":
        """Refuse with a sentence that depends on the number `{n}`, as `ngettext` does."""
        refusal = cls(one, n=n, **values)
        refusal.args = (ngettext(one, many, n, **values),)
        return refusal


def unknown_button() -> Refusal:
    return Refusal("This button does nothing any more. `/board` shows your game.")


def not_a_member() -> Refusal:
    return Refusal("That person is not in this server. Pick someone from the list.")


async def check_not_lost(tx: Tx, table: str, row_id: int) -> None:
    """Before saying that there is no such thing as a button names."""
    if await copies.is_lost(tx, table, row_id):
        raise Refusal(
            "Sorry, that was lost when I had to be restored from a backup. `/games` lists what "
            "you still have."
        )


class Hook(Generic[_P, _T]):
    """Lets a feature be heard by those above it, which it may not import. See `features.py`."""

    def __init__(self) -> None:
        self._listeners: list[Callable[_P, Awaitable[_T]]] = []

    def connect(self, *listeners: Callable[_P, Awaitable[_T]]) -> None:
        self._listeners += listeners

    async def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> list[_T]:
        return [await listener(*args, **kwargs) for listener in self._listeners]


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Caller(Person):
    """The person behind a command or a press: whose games they see, and where they are."""

    guild_id: int
    place: Place
    language: str = "en"
    is_manager: bool = False
    # Among people who brought the bot along: a DM between two, a group, a server without the app.
    in_conversation: bool = False
    role_ids: frozenset[int] = frozenset()
    # Whether another channel or thread is open to them, and to all who can read this one.
    can_see: Callable[[Place], bool] = field(default=lambda _place: False, compare=False)
    readers_can_see: Callable[[Place], bool] = field(default=lambda _place: False, compare=False)
    in_thread: bool = False

    @property
    def in_own_dm(self) -> bool:
        return self.guild_id == NO_SERVER and not self.in_conversation

    @property
    def only_channel(self) -> int | None:
        """Outside a server, each channel's games are its own."""
        return self.place.channel_id if self.guild_id == NO_SERVER else None

    def shared_language(self, server: Server) -> str:
        """The language of messages that everyone sees, for something that they begin."""
        return server.language or self.language


def remember(tx: Tx, who: Caller) -> None:
    """Store the caller's name and language."""
    people.remember(tx, who.guild_id, who.id, who.name, who.language)
