"""Wiring the bot together."""

import asyncio
import logging

import discord

from bot import features, upkeep
from bot.chat import live, permissions
from bot.chat.client import Client, Interaction
from bot.chat.sync import sync
from bot.chat.tree import Tree
from bot.club import welcome
from bot.club.rules import membership
from bot.club.rules.settings import forget_channel
from bot.context import Context
from bot.errors import FAILURES
from bot.games.rules import alerts, restoring
from bot.host import memory, owner
from bot.host.watch import Watch
from bot.players.rules import privacy, record
from bot.schedule.dispatcher import Dispatcher
from bot.schedule.loops import Loop
from bot.schedule.truetime import TrueTime
from bot.settings import Settings
from bot.workers import Workers
from storage.database import Database
from storage.times import DAY

log = logging.getLogger(__name__)

DRAIN_SECONDS = 20


class MancalaBot(Client):
    tree: Tree

    def __init__(self, settings: Settings, shard_count: int | None) -> None:
        workers = Workers(settings.search_workers, memory.loader_for(settings))
        true_time = TrueTime()
        ctx = Context(Database(settings.database, true_time.now), workers, backups=settings.backups)
        super().__init__(ctx, true_time, shard_count)
        self.is_computer_weakened = memory.is_weakened(settings)
        self.painter.saves_memory = memory.is_short(settings)
        self.tree = Tree(self)
        for command in features.COMMANDS:
            self.tree.add_command(command)
        for menu in features.MENUS:
            self.tree.add_command(menu)
        self._dispatcher = Dispatcher(self.ctx.db, self)
        true_time.on_leap.append(self._dispatcher.wake)
        self._watch = Watch(self, settings.backups)
        self._background: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        assert self.application
        self.owner_id = owner.of(self.application)
        await self.ctx.db.open()
        erasures = await record.load(self.ctx)
        await restoring.catch_up(self.ctx)
        await privacy.erase_again(self.ctx, erasures)
        await self.uptime.start()
        await upkeep.plan(self.ctx)
        self._background = asyncio.create_task(self._run_in_background())
        try:
            await sync(self.tree)
        except FAILURES as error:
            log.error("commands not synced, so Discord keeps the old ones error=%s", error)
        log.info("invite the bot with %s", permissions.server_link(self.application_id or 0))
        if self.allows_user_installs:
            link = permissions.user_link(self.application_id or 0)
            log.info("put it on your own account, to play in DMs, with %s", link)

    async def close(self) -> None:
        await asyncio.gather(self.uptime.stop(), self.tree.drain(DRAIN_SECONDS))
        if self._background:
            self._background.cancel()
            await asyncio.wait([self._background])
        await self._release()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        self.true_time.has_reached(interaction.created_at.timestamp())
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self.tree.press(interaction)

    async def on_ready(self) -> None:
        log.info("ready servers=%s shards=%s", len(self.guilds), self.shard_count)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await welcome.greet(self, guild)
        await membership.bot_added(self.ctx, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await membership.bot_removed(self.ctx, guild.id)

    async def on_guild_channel_update(self, _old: object, new: discord.abc.GuildChannel) -> None:
        await self._access_changed(
            new.guild.id, new.id, *(t.id for t in getattr(new, "threads", ()))
        )

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._access_changed(event.guild_id, event.thread_id)

    async def on_guild_role_update(self, _old: object, new: discord.Role) -> None:
        await live.channel_changed(self, new.guild.id)

    async def on_member_update(self, _old: object, new: discord.Member) -> None:
        # Discord tells a bot of its own roles even without the members intent.
        if new == self.user:
            await live.channel_changed(self, new.guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        if thread.is_private():
            await live.channel_changed(self, thread.guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await live.channel_deleted(self, channel.guild.id, channel.id)
        await forget_channel(self.ctx, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await live.channel_deleted(self, event.guild_id, event.thread_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.disconnected(shard_id)

    async def on_shard_ready(self, _shard_id: int) -> None:
        self.uptime.check_soon()

    on_shard_resumed = on_shard_ready

    async def _run_in_background(self) -> None:
        try:
            await self.wait_until_ready()
            loops = (self.uptime.loop, self._dispatcher, self._watch, Loop(self._count_servers))
            await asyncio.gather(*(loop.run() for loop in loops), return_exceptions=True)
        finally:
            # Also here, for a host that cancels our tasks without calling `close`, as simcord does.
            await self.uptime.stop()
            await self._release()

    async def _access_changed(self, guild_id: int, *channel_ids: int) -> None:
        await live.channel_changed(self, guild_id)
        await alerts.channel_changed(self.ctx, guild_id, channel_ids)

    async def _count_servers(self) -> float:
        """No event says that the bot was removed while it was disconnected."""
        await membership.reconcile(self.ctx, {guild.id for guild in self.guilds})
        return DAY

    async def _release(self) -> None:
        self.painter.close()
        self.ctx.workers.close()
        await self.ctx.db.close()


def create_bot(settings: Settings, *, shard_count: int | None = 1) -> MancalaBot:
    """The bot, not yet connected. With `shard_count=None`, Discord says how many shards to use."""
    return MancalaBot(settings, shard_count)
