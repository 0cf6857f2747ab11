"""Changing a player's settings."""

from dataclasses import replace
from typing import Any

from bot.context import Context
from storage import blocks, games, messages, people
from storage.people import Preferences


async def change(ctx: Context, user_id: int, **changes: Any) -> tuple[Preferences, list[int]]:
    """Returns them, and whom they have blocked."""
    async with ctx.db.write() as tx:
        chosen = replace(await people.preferences(tx, user_id), **changes)
        if changes:
            people.save_preferences(tx, chosen)
        if "boards" in changes:
            for game in await games.running_anywhere(tx, user_id):
                messages.redraw(tx, game.subject)
        return chosen, await blocks.blocked_by(tx, user_id)
