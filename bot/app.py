"""Wiring the bot together."""

import asyncio
import logging

import discord

from bot.commands.dispatch import Dispatcher
from bot.commands.sync import sync
from bot.delivery.client import FAILURES, Client, Interaction
from bot.scheduler import Scheduler
from bot.services import outbox, privacy
from bot.services.context import Context
from bot.services.thinker import Thinker
from bot.settings import Settings
from bot.views.errors import PERMISSIONS
from engine.puzzles import all_puzzles
from storage.database import Database

log = logging.getLogger(__name__)

DRAIN_SECONDS = 20


class MancalaBot(Client):
    def __init__(self, settings: Settings, shard_count: int | None) -> None:
        thinker = Thinker(settings.search_workers, settings.cache, settings.endgame_mb)
        super().__init__(Context(Database(settings.database), _now, thinker), shard_count)
        self.tree = Dispatcher(self)
        self.scheduler = Scheduler(self)
        self._background: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await asyncio.to_thread(all_puzzles)
        await self.ctx.db.open()
        await outbox.resume(self.ctx)
        self._background = asyncio.create_task(self._run_in_background())
        try:
            await sync(self.tree)
        except FAILURES as error:
            log.error("commands not synced, so Discord keeps the old ones error=%s", error)
        invite = discord.utils.oauth_url(
            self.application_id or 0,
            permissions=discord.Permissions(**dict.fromkeys(PERMISSIONS, True)),
        )
        log.info("invite the bot with %s", invite)

    async def close(self) -> None:
        # Moves are turned away from now on, so no clock may run.
        pausing = self.scheduler.timekeeper.pause("stopped")
        await asyncio.gather(self.tree.drain(DRAIN_SECONDS), pausing)
        if self._background:
            self._background.cancel()
            await asyncio.wait([self._background])
        await self._release()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.tree.press(interaction)

    async def on_ready(self) -> None:
        log.info("ready servers=%s shards=%s", len(self.guilds), self.shard_count)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.bot_added(self.ctx, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await privacy.bot_removed(self.ctx, guild.id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        await self.scheduler.timekeeper.pause(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.scheduler.timekeeper.resume(shard_id)
        self.scheduler.wake()

    async def on_socket_raw_receive(self, _message: str) -> None:
        self.scheduler.timekeeper.heard_from_discord()

    async def _run_in_background(self) -> None:
        try:
            await self.scheduler.run()
        finally:
            # Also here, for a host that cancels our tasks without calling `close`, as simcord does.
            await self._release()

    async def _release(self) -> None:
        self.painter.close()
        self.ctx.thinker.close()
        await self.ctx.db.close()


def create_bot(settings: Settings, *, shard_count: int | None = 1) -> MancalaBot:
    """The bot, not yet connected. With `shard_count=None`, Discord says how many shards to use."""
    return MancalaBot(settings, shard_count)


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
