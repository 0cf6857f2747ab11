"""Players' and servers' settings."""

from dataclasses import replace
from typing import Any

from bot.services.context import Context
from storage import agenda, people, servers
from storage.models import Preferences, Server


async def of_player(ctx: Context, user_id: int) -> Preferences:
    async with ctx.db.glance() as tx:
        return await people.preferences(tx, user_id)


async def of_server(ctx: Context, guild_id: int) -> Server:
    async with ctx.db.glance() as tx:
        return await servers.get(tx, guild_id)


async def change_player(ctx: Context, user_id: int, **changes: Any) -> Preferences:
    async with ctx.db.write() as tx:
        chosen = replace(await people.preferences(tx, user_id), **changes)
        if changes:
            await people.save_preferences(tx, chosen)
        if "boards" in changes:
            await agenda.redraw_games_of(tx, user_id, ctx.now())
        return chosen


async def change_server(ctx: Context, guild_id: int, **changes: Any) -> Server:
    async with ctx.db.write() as tx:
        chosen = replace(await servers.get(tx, guild_id), **changes)
        if changes:
            await servers.save(tx, chosen)
        return chosen
