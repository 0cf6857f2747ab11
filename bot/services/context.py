"""What every service is handed: the world it acts on, and who is asking."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.services.computer.thinker import Thinker
from storage import people
from storage.backups import Backups
from storage.database import Database
from storage.postings import Home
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


async def remember(tx: Tx, who: Visitor, game_id: int | None = None) -> None:
    """Keep their name and language, and the game that they are playing or looking at."""
    await people.remember(tx, who.guild_id, who.id, who.name, who.language, game_id)
