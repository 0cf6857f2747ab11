"""The unmodified bot on simcord's browser page, with a throwaway database."""

import sys
import tempfile
import time
import webbrowser
from pathlib import Path

import simcord
from discord import Permissions

from bot.app import create_bot
from bot.demo.page import keep_live, more_like_discord
from bot.host.console import stop_signal
from bot.settings import Settings
from bot.simulator import SETTLE_TIMEOUT, timers_wait_for_the_clock

NAMES = ("Alice", "Bob", "Carol", "Dan")
WELCOME = """
The bot is running on a simulated Discord. Open:

    {url}

1. As Alice, send /help, press Play a friend, pick Bob and send the challenge.
2. Switch the viewer to Bob and press Accept.
3. Press a pit as whoever is to move. /leaderboard shows the ratings afterwards.

Alone, try /play, /learn, /puzzle or /analyse. /help is the front door.
Every player here may manage the server: /server with a channel opens the club.
The page has this one channel, so it cannot show threads, DMs or a person's menu.
Ctrl-C stops the demo. Nothing is kept.
"""


async def serve_demo(port: int | None, players: int) -> None:
    stop = stop_signal()
    with (
        timers_wait_for_the_clock(),
        more_like_discord(),
        tempfile.TemporaryDirectory(prefix="mancala-demo-") as folder,
    ):
        bot = create_bot(Settings(database=Path(folder) / "demo.db"))
        env = simcord.Env(bot, check_errors=False, settle_timeout=SETTLE_TIMEOUT)
        env.backend.bot_user.name = "Mancala"
        env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
        await env.start()
        try:
            channel, viewers = _club(env, players)
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
                print(WELCOME.format(url=page.url), flush=True)
                # In a Windows console, the usual key for copying the address would stop the demo.
                if sys.platform == "win32" and sys.stdout.isatty():
                    webbrowser.open(page.url)
                await keep_live(env, page, stop)
        finally:
            await env.shutdown()


def _club(
    env: simcord.Env, players: int
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    guild = env.create_guild("Mancala Club")
    guild.create_role("Champion")
    managers = guild.create_role("Managers", permissions=Permissions(manage_guild=True))
    viewers = [
        guild.add_member(env.create_user(name), roles=[managers]) for name in NAMES[:players]
    ]
    return guild.create_text_channel("mancala"), viewers
