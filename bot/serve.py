"""Running the bot as a process: one copy, until a signal stops it."""

import asyncio
import logging
import signal

import aiohttp
import discord

from bot.app import create_bot
from bot.settings import Settings, SettingsError
from storage import schema
from storage.lock import sole_owner

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004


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
        running = asyncio.create_task(bot.start(settings.token()))
        stopping = asyncio.create_task(stop_signal().wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            log.info("stopping")
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if getattr(error, "code", AUTHENTICATION_FAILED) != AUTHENTICATION_FAILED:
                raise ConnectionError(
                    f"Discord closed the connection for good ({error})."
                ) from None
            raise SettingsError(
                "Discord rejected DISCORD_TOKEN. Get a new one with Reset Token, on the "
                "developer portal's Bot page."
            ) from None
        except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise ConnectionError(
                f"Discord cannot be reached ({error}). Check the network, then start again."
            ) from None
        finally:
            await bot.close()
            running.cancel()
            stopping.cancel()
        log.info("stopped")
