"""What every service is handed: the world it acts on, and who is asking."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.services.computer.thinker import Thinker
from storage import people
from storage.backups import Backups
from storage.database import Database
from storage.postings import Home
from storage.servers import NO_SERVER
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Context:
    db: Database
    now: Callable[[], int]
    thinker: Thinker = field(default_factory=Thinker)
    rng: random.Random = field(default_factory=random.Random)
    backups: Backups | None = None


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Visitor(Person):
    """The person behind a command or a press: whose games they see, and where they are."""

    guild_id: int
    home: Home
    language: str = "en"
    is_manager: bool = False
    # Among people who brought the bot along: a DM between two, a group, a server without the app.
    in_conversation: bool = False
    role_ids: frozenset[int] = frozenset()

    @property
    def in_own_dm(self) -> bool:
        return self.guild_id == NO_SERVER and not self.in_conversation

    @property
    def only_channel(self) -> int | None:
        """Outside a server, each channel's games are its own."""
        return self.home.channel_id if self.guild_id == NO_SERVER else None


async def remember(tx: Tx, who: Visitor, game_id: int | None = None) -> None:
    """Keep their name and language, and the game that they are playing or looking at."""
    await people.remember(tx, who.guild_id, who.id, who.name, who.language, game_id)
