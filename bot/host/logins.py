"""Keeping a crash loop within Discord's daily logins, past which it resets the token.

Discord's own count is used, so it holds across restarts, lost disks and copies on other machines.
"""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

# The share of a day's logins that may be used at once, and the share never used by starting.
FREE, RESERVE = 0.05, 0.1


def pause(total: int, remaining: int, reset_after: float, shards: int) -> float:
    """Seconds to wait, so that the starts that are left last until the count is reset."""
    if total - remaining < FREE * total:
        return 0
    starts_left = (remaining - RESERVE * total) / shards
    return reset_after / max(starts_left, 1)


async def wait_for_turn(client: discord.Client) -> None:
    shards, _, limit = await client.http.get_bot_gateway()
    total, remaining = limit["total"], limit["remaining"]
    if seconds := pause(total, remaining, limit["reset_after"] / 1000, shards):
        log.warning(
            "the bot has started very often today, so it waits before connecting "
            "seconds=%.0f logins_left=%s of=%s",
            *(seconds, remaining, total),
        )
        await asyncio.sleep(seconds)
