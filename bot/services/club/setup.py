"""Changing a server's settings, and planning what follows from them."""

from dataclasses import replace
from typing import Any

from bot.services.club import posts
from bot.services.context import Context
from storage import agenda, club, servers
from storage.agenda import Due, Task
from storage.club import Post
from storage.servers import Server
from storage.transaction import Tx


async def change(ctx: Context, guild_id: int, **changes: Any) -> Server:
    """Even with no change, whatever waits for a missing permission is tried again."""
    async with ctx.db.write() as tx:
        now, old = ctx.now(), await servers.get(tx, guild_id)
        new = replace(old, **changes)
        if changes:
            await servers.save(tx, new)
        if new.channel_id != old.channel_id:
            await _take_down_panel(tx, guild_id, now)
        if new.channel_id and new.monthly and not (old.channel_id and old.monthly):
            await posts.begin_podiums(tx, new, now)
        has_panel = (await club.latest_post(tx, guild_id, Task.PANEL)).message_id
        redraw = not has_panel or "channel_id" in changes or old.language != new.language
        for kind in posts.KINDS:
            if kind != Task.PANEL or redraw:
                await posts.plan(tx, new, kind, now)
        if new.champion_role_id or await club.champions(tx, guild_id):
            await agenda.put(tx, Due(Task.CROWN, new.subject, now))
        return new


async def forget_channel(ctx: Context, guild_id: int, channel_id: int) -> None:
    """For a channel that has been deleted."""
    async with ctx.db.write() as tx:
        server = await servers.get(tx, guild_id)
        if server.channel_id == channel_id:
            await servers.save(tx, replace(server, channel_id=None))
            await club.save_post(tx, Post(guild_id, Task.PANEL))
            await agenda.drop(tx, server.subject, posts.KINDS)


async def _take_down_panel(tx: Tx, guild_id: int, now: int) -> None:
    panel = await club.latest_post(tx, guild_id, Task.PANEL)
    if panel.message_id:
        await agenda.delete_message(tx, panel.issue, panel.message_id, now)
        await club.save_post(tx, Post(guild_id, Task.PANEL))
