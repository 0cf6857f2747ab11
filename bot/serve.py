"""Running the bot as a process: one copy, until a signal stops it."""

import asyncio
import logging

from bot.app import MancalaBot, create_bot
from bot.host import application, health, logins
from bot.host.console import stop_signal
from bot.settings import Settings
from storage import maintenance, schema
from storage.lock import sole_owner

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    database, token = settings.database, settings.token()
    with sole_owner(database):
        bot = create_bot(settings, shard_count=None)
        async with health.reported(bot, database, token):
            # Before connecting, so that a bad database is named whether or not Discord answers.
            await asyncio.to_thread(_prepare, settings)
            await _run_until_stopped(bot, token)


def _prepare(settings: Settings) -> None:
    database = settings.database
    settings.backups.refuse_if_database_is_gone()
    maintenance.refuse_if_mixed(database)
    maintenance.refuse_if_emptied(database)
    is_new = not database.exists()
    schema.migrate(database)
    log.info("%s database at %s", "created a new" if is_new else "using the", database.absolute())


async def _run_until_stopped(bot: MancalaBot, token: str) -> None:
    running = asyncio.create_task(_connect(bot, token))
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
