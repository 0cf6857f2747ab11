"""Changing a server's settings, and planning what follows from them."""

from dataclasses import replace
from typing import Any

from bot.club.rules import champions, mornings, posts
from bot.context import Context
from storage import agenda, club, messages, servers
from storage.club import Post
from storage.servers import Server
from storage.transaction import Tx


async def change(ctx: Context, guild_id: int, **changes: Any) -> Server:
    """Change a server's settings, and retry whatever waits for a missing permission."""
    async with ctx.db.write() as tx:
        old = await servers.get(tx, guild_id)
        new = replace(old, **changes)
        if changes:
            servers.save(tx, new)
        if new.language and new.language != old.language:
            await _translate(tx, guild_id, new.language)
        if new.channel_id != old.channel_id:
            await _take_down_panel(tx, guild_id)
        if new.channel_id and new.monthly and not (old.channel_id and old.monthly):
            posts.begin_podiums(tx, new)
        has_panel = (await club.latest_post(tx, guild_id, posts.PANEL)).message_id
        redraw = not has_panel or "channel_id" in changes or old.language != new.language
        for kind in posts.KINDS:
            if kind != posts.PANEL or redraw:
                await posts.plan(tx, new, kind)
        await mornings.follow_settings(tx, old, new, restart=bool(changes.get("daily")))
        if new.champion_role_id or await club.champions(tx, guild_id):
            agenda.put(tx, champions.CROWN, new.subject)
        return new


async def forget_channel(ctx: Context, guild_id: int, channel_id: int) -> None:
    """Stop posting in a channel that has been deleted."""
    async with ctx.db.write() as tx:
        server = await servers.get(tx, guild_id)
        if server.channel_id == channel_id:
            servers.save(tx, replace(server, channel_id=None))
            club.save_post(tx, Post(guild_id, posts.PANEL))
            agenda.drop(tx, server.subject, *posts.KINDS, mornings.POST)
        await mornings.forget_channel(tx, guild_id, channel_id)


async def _translate(tx: Tx, guild_id: int, language: str) -> None:
    """Alerts follow the server's language at once, so running games and tournaments do too."""
    for old in await messages.unfinished(tx, guild_id):
        if old.language != language and not old.place.is_private:
            messages.save(tx, old, replace(old, language=language))
            if old.place.can_post:
                messages.redraw(tx, old.subject)


async def _take_down_panel(tx: Tx, guild_id: int) -> None:
    panel = await club.latest_post(tx, guild_id, posts.PANEL)
    if panel.message_id:
        messages.delete_later(tx, panel.issue, panel.message_id)
        club.save_post(tx, Post(guild_id, posts.PANEL))
