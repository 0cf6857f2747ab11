"""Running the bot as a process: one copy, until a signal stops it."""

import asyncio
import logging
import signal

from bot.app import MancalaBot, create_bot
from bot.host import application, logins
from bot.settings import Settings
from storage import schema
from storage.lock import sole_owner

log = logging.getLogger(__name__)


def stop_signal() -> asyncio.Event:
    """An event that Ctrl-C or SIGTERM sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings) -> None:
    with sole_owner(settings.database):
        # Before connecting, so that a bad database is named whether or not Discord answers.
        await asyncio.to_thread(schema.migrate, settings.database)
        bot = create_bot(settings, shard_count=None)
        running = asyncio.create_task(_connect(bot, settings.token()))
        stopping = asyncio.create_task(stop_signal().wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            log.info("stopping")
        finally:
            await bot.close()
            running.cancel()
            stopping.cancel()
        log.info("stopped")


async def _connect(bot: MancalaBot, token: str) -> None:
    with application.reaching_discord(token):
        await bot.login(token)
        assert bot.application
        for obstacle in application.obstacles(bot.application):
            log.error(obstacle)
        await logins.wait_for_turn(bot)
        await bot.connect()
