"""The unmodified bot on simcord's browser page, with a throwaway database."""

import asyncio
import tempfile
import time
from pathlib import Path
from typing import Any

import simcord
from discord import Permissions
from simcord.preview import Preview

from bot.app import create_bot
from bot.serve import stop_signal
from bot.settings import Settings
from bot.simulator import SETTLE_TIMEOUT, timers_wait_for_the_clock

NAMES = ("Alice", "Bob", "Carol", "Dan")
TICK = 0.25
WELCOME = """
The bot is running on a simulated Discord. Open:

    {url}

1. As Alice, type /challenge, choose it, and press Send.
2. Switch the viewer to Bob and press Accept.
3. Press a pit as whoever is to move. /leaderboard shows the ratings afterwards.

Alone, try /play, /learn or /puzzle. /help lists everything.
Every player here may manage the server.
Ctrl-C stops the demo. Nothing is kept.
"""


async def serve_demo(port: int | None, players: int) -> None:
    stop = stop_signal()
    with timers_wait_for_the_clock(), tempfile.TemporaryDirectory(prefix="mancala-demo-") as folder:
        bot = create_bot(Settings(database=Path(folder) / "demo.db"))
        async with simcord.run(bot, check_errors=False, settle_timeout=SETTLE_TIMEOUT) as env:
            env.backend.bot_user.name = "Mancala"
            users = [env.create_user(name) for name in NAMES[:players]]
            guild = env.create_guild("Mancala Club")
            channel = guild.create_text_channel("mancala")
            managers = guild.create_role("Managers", permissions=Permissions(manage_guild=True))
            viewers = [guild.add_member(user, roles=[managers]) for user in users]
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
                print(WELCOME.format(url=page.url), flush=True)
                await _keep_live(env, page, stop)


async def _keep_live(env: simcord.Env, preview: Preview, stop: asyncio.Event) -> None:
    """The page neither runs the clock nor shows later edits by itself."""
    shown: dict[str, object] = {}
    # simcord fails a click that arrives while the clock is being moved, so the two take turns.
    turn, act = asyncio.Lock(), preview._action

    def state() -> str:
        return repr(env.backend.messages.get(preview.channel.id))

    async def act_in_turn(page_id: str, body: Any) -> dict[str, Any]:
        async with turn:
            receipt = await act(page_id, body)
            if receipt.get("dispatched"):
                shown[page_id] = state()
            return receipt

    preview._action = act_in_turn  # type: ignore[assignment]
    last = time.perf_counter()
    while not stop.is_set():
        await asyncio.sleep(TICK)
        async with turn:
            now = time.perf_counter()
            await env.advance_time(now - last)
            last = now
            # Publishing a page that has not changed would lose a click that is on its way.
            latest = state()
            for page in list(preview._pages.values()):
                if shown.setdefault(page.id, latest) != latest:
                    shown[page.id] = latest
                    preview._publish(page, reason="refresh")
