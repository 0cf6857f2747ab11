"""The latest way to each message that only a token can reach. They are never stored."""

from collections.abc import Callable
from typing import Any

import discord

# A token lasts 15 minutes.
LASTS = 14 * 60


class Tokens:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._kept: dict[int, tuple[int, discord.Interaction[Any]]] = {}

    def keep(self, message_id: int, interaction: discord.Interaction[Any]) -> None:
        expires = interaction.extras.setdefault("expires", self._now() + LASTS)
        self._kept.pop(message_id, None)
        self._kept[message_id] = expires, interaction
        while self._kept and not self.get(oldest := next(iter(self._kept))):
            del self._kept[oldest]

    def get(self, message_id: int | None) -> discord.Interaction[Any] | None:
        expires, interaction = self._kept.get(message_id or 0, (0, None))
        return interaction if self._now() < expires else None
