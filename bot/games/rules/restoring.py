"""Taking up the running games again, once the database has been restored from a backup."""

import logging
from dataclasses import replace

from bot.context import Context, Hook
from bot.games.rules import alerts, clocks
from storage import agenda, copies, games, messages
from storage import alerts as stored_alerts
from storage.agenda import GRACE
from storage.games import COMPUTER, StoredGame
from storage.transaction import Tx

log = logging.getLogger(__name__)

restored = Hook[[Tx], None]()


async def catch_up(ctx: Context) -> None:
    """At each start, before any press is served."""
    async with ctx.db.write() as tx:
        if not await copies.is_restored(tx):
            return
        await copies.skip_lost_ids(tx)
        running = await games.all_running(tx)
        for game in running:
            _take_up(tx, game)
        # Those that need a token are put right by their next press.
        for message in await messages.unfinished_in_channels(tx):
            messages.show(tx, message.subject)
        await restored(tx)
    log.warning(
        "the database is a restored copy, so boards are redrawn and players told games=%s",
        len(running),
    )


def _take_up(tx: Tx, game: StoredGame) -> None:
    if game.mover_id != COMPUTER:
        game = games.save(tx, game, replace(game, status="restored", shown_revision=-1))
    if game.clock:
        clocks.stop(tx, game, clocks.time_to_come_back(game, game.mover_left))
        messages.show(tx, game.subject)
    if not game.level:
        stored_alerts.outdate(tx, game.id)
        for player in game.players:
            agenda.put(tx, alerts.RESTORED, game.subject, tx.now + GRACE, user_id=player)
