"""Players' settings, and reading a server's."""

from dataclasses import replace
from typing import Any

from bot.services.context import Context
from storage import agenda, games, people, servers
from storage.agenda import Due, Task
from storage.people import Preferences
from storage.servers import Server


async def of_server(ctx: Context, guild_id: int) -> Server:
    async with ctx.db.read_once() as tx:
        return await servers.get(tx, guild_id)


async def change_player(ctx: Context, user_id: int, **changes: Any) -> Preferences:
    async with ctx.db.write() as tx:
        chosen = replace(await people.preferences(tx, user_id), **changes)
        if changes:
            await people.save_preferences(tx, chosen)
        if "boards" in changes:
            running = await games.running_anywhere(tx, user_id)
            await agenda.put(tx, *(Due(Task.TOUCH_UP, row.subject, ctx.now()) for row in running))
        return chosen
