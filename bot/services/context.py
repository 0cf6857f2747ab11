"""What every service is handed: the world it acts on, and who is asking."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.services.thinker import Thinker
from storage.database import Database


@dataclass(frozen=True, slots=True)
class Context:
    db: Database
    now: Callable[[], int]
    thinker: Thinker = field(default_factory=Thinker)
    rng: random.Random = field(default_factory=random.Random)


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Visitor(Person):
    """The person behind a command or a press, and where they are."""

    guild_id: int
    channel_id: int
    language: str = "en"
    is_manager: bool = False
