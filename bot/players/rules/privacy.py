"""A player's data: handing it over, and erasing it."""

import asyncio
import logging
from typing import Any

from bot.club.rules import champions
from bot.context import Context
from bot.games.rules import turns
from bot.players.rules import record
from bot.rankings.rules import months
from bot.tournaments.rules import details
from storage import (
    agenda,
    alerts,
    challenges,
    club,
    erased,
    erasure,
    games,
    messages,
    meta,
    titles,
    tournaments,
    used,
)
from storage.agenda import GRACE, THE_BOT, Subject
from storage.errors import StorageError
from storage.transaction import Tx

log = logging.getLogger(__name__)

FINISH_ERASING = "finish_erasing"
_LAST_ALIAS = "last_alias"


async def export(ctx: Context, user_id: int) -> dict[str, list[dict[str, Any]]]:
    async with ctx.db.read_long() as tx:
        return await erasure.everything_about(tx, user_id)


async def erase(ctx: Context, user_id: int) -> None:
    """Erase a player in every server. When this returns, no restore can bring them back."""
    async with ctx.db.write() as tx:
        await _erase(tx, user_id, tx.now)
        erased.note(tx, erased.digest(user_id), tx.now)
    if not await record.save(ctx):
        raise StorageError("An erasure could be recorded in none of its files.")
    await finish_erasing(ctx)


async def erase_again(ctx: Context, recorded: erased.Record) -> None:
    """Apply the recorded erasures that this database has not had, as after a restore."""
    async with ctx.db.read_long() as tx:
        missed = erased.later(recorded, await erased.applied(tx))
        everyone = await erasure.player_ids(tx) if missed else []
    if missed:
        ids = await asyncio.to_thread(lambda: {erased.digest(each): each for each in everyone})
        async with ctx.db.write() as tx:
            for whose, at in missed.items():
                if whose in ids:
                    await _erase(tx, ids[whose], at)
                erased.note(tx, whose, at)
        await finish_erasing(ctx)
        log.info("erasures were applied again players=%s", len(missed.keys() & ids))
    await record.save(ctx)


async def finish_erasing(ctx: Context) -> None:
    more = True
    while more:
        async with ctx.db.write() as tx:
            if not (more := await erasure.erase_some_games(tx)):
                agenda.drop(tx, THE_BOT, FINISH_ERASING)
    await ctx.db.forget_old_pages()


async def _erase(tx: Tx, user_id: int, asked_at: int) -> None:
    """Resign a player's games, close their challenges, and leave their results under no name."""
    for game in await games.running_anywhere(tx, user_id):
        await turns.resign(tx, game, user_id, is_at_the_board=False)
        board = await messages.of(tx, game.subject)
        if game.level:
            agenda.drop(tx, game.subject)
        if game.level and board.message_id and board.place.can_post:
            messages.delete_later(tx, board.channel_id, board.message_id)
    for challenge in await challenges.of_player(tx, user_id):
        is_theirs = challenge.challenger_id == user_id
        challenges.close(tx, challenge, "cancelled" if is_theirs else "declined")
    for alert in await alerts.of_player(tx, user_id):
        alerts.withdraw(tx, alert)
    for entered in await tournaments.of_player(tx, user_id):
        messages.show(tx, entered.subject)
        details.plan_pairing(tx, entered.id)
    alias = (await meta.get(tx, _LAST_ALIAS) or 0) - 1
    meta.put(tx, _LAST_ALIAS, alias)
    titles.keep_under(tx, user_id, alias, before=months.of(asked_at))
    await used.keep(tx, user_id, alias)
    crowned = await club.roles_of(tx, user_id)
    erasure.erase_player(tx, user_id, alias)
    # Their id is kept only in these items, which are tried once.
    for each in crowned:
        agenda.put(tx, champions.UNCROWN, Subject("server", each.guild_id), user_id=user_id)
    agenda.put(tx, FINISH_ERASING, THE_BOT, tx.now + GRACE)
    # For most players this is all of them.
    await erasure.erase_some_games(tx)
