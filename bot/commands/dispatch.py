"""The one way in for every command and press."""

import asyncio

from discord import app_commands

from bot import i18n
from bot.commands import COMMANDS, buttons
from bot.commands.failures import report
from bot.delivery.client import Client, Interaction
from bot.services import preferences
from bot.services.errors import Refusal, Why


class Dispatcher(app_commands.CommandTree[Client]):
    def __init__(self, client: Client) -> None:
        places = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False)
        installs = app_commands.AppInstallationType(guild=True, user=False)
        super().__init__(client, allowed_contexts=places, allowed_installs=installs)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False
        for command in COMMANDS:
            self.add_command(command)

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
            await buttons.route(interaction, str(dict(interaction.data or {}).get("custom_id")))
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
        if self._closing:
            raise Refusal(Why.RESTARTING)
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        chosen = await preferences.of_player(interaction.client.ctx, interaction.user.id)
        interaction.extras["preferences"] = chosen
        if chosen.language:
            i18n.language.set(i18n.closest(chosen.language))
