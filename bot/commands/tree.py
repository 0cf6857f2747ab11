"""The one way in for every command and press."""

import asyncio
import logging
from collections import Counter

from discord import InteractionType, app_commands

from bot import i18n
from bot.commands import COMMANDS, MENUS, buttons, inputs, limits
from bot.commands.failures import report
from bot.commands.slash import attend
from bot.delivery import homes
from bot.delivery.client import FAILURES, Client, Interaction
from bot.services import visits
from bot.services.errors import Reason, Refusal, StorageError

log = logging.getLogger(__name__)

MOST_AT_ONCE = 5


def _is_our_fault(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for suggestions that Discord did not take, as in any outage."""
    if record.exc_info and isinstance(error := record.exc_info[1], (StorageError, *FAILURES)):
        log.warning("suggestions not delivered error=%s", error)
        return False
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_is_our_fault)


class Tree(app_commands.CommandTree[Client]):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._by_player: Counter[int] = Counter()
        self._closing = False
        for command in COMMANDS:
            self.add_command(command)
        for menu in MENUS:
            self.add_command(menu)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        try:
            await self._admit(interaction)
        except Exception as error:
            await report(interaction, error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        await report(interaction, getattr(error, "original", error))

    async def press(self, interaction: Interaction) -> None:
        try:
            await self._admit(interaction)
            custom_id = str(dict(interaction.data or {}).get("custom_id"))
            await attend(interaction, buttons.route(interaction, custom_id))
        except Exception as error:
            await report(interaction, error)

    async def drain(self, seconds: float) -> None:
        """Turn new interactions away, and wait for those that have begun."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def _admit(self, interaction: Interaction) -> None:
        """Each interaction runs in a task of its own, so the language set here is its alone."""
        i18n.language.set(i18n.closest(interaction.locale.value))
        user_id, task = interaction.user.id, asyncio.current_task()
        assert task
        if self._closing:
            raise Refusal(Reason.RESTARTING)
        if self._by_player[user_id] >= MOST_AT_ONCE:
            raise Refusal(Reason.TOO_FAST, limit=MOST_AT_ONCE)
        # Typing asks for suggestions faster than anyone presses buttons.
        overlaps = self._by_player[user_id] and interaction.type is not InteractionType.autocomplete
        if overlaps and limits.wait_for(interaction, limits.OVERLAP):
            raise Refusal(Reason.ONE_AT_A_TIME)
        self._in_flight.add(task)
        self._by_player[user_id] += 1
        task.add_done_callback(lambda _: self._let_out(task, user_id))
        known = await visits.look_up(self.client.ctx, homes.scope(interaction), user_id)
        interaction.extras[inputs.KNOWN] = known
        if known.preferences.language:
            i18n.language.set(i18n.closest(known.preferences.language))

    def _let_out(self, task: asyncio.Task[object], user_id: int) -> None:
        self._in_flight.discard(task)
        self._by_player -= Counter([user_id])
