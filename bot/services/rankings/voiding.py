"""A manager strikes a game from the record."""

from dataclasses import replace

from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import finding, turns
from bot.services.rankings import ratings
from storage import agenda, bars, games
from storage import ratings as stored_ratings
from storage.agenda import Due, Task
from storage.games import StoredGame
from storage.postings import Subject
from storage.transaction import Tx

# Games rated again in one transaction, which every move in every server may have to wait for.
GAMES_AT_ONCE = 5


async def void(ctx: Context, manager: Visitor, game_id: int) -> StoredGame:
    async with ctx.db.write() as tx:
        row = await finding.visible(tx, manager, game_id)
        if row.voided:
            raise Refusal(Reason.ALREADY_VOID, game=game_id)
        return await strike(tx, row, ctx.now())


async def strike(tx: Tx, row: StoredGame, now: int) -> StoredGame:
    """Every rating in the game's pool will become what it would have been without the game."""
    if not row.result:
        row = await turns.finish(tx, row, "aborted", turns.Ending.CALLED_OFF, now)
    await agenda.put(tx, Due(Task.TOUCH_UP, row.subject, now))
    if row.rated:
        await ratings.strike(tx, row.id)
        server = Subject("server", row.guild_id)
        await agenda.put(tx, Due(Task.RERATE, server, now))
        await agenda.hasten(tx, [server], Task.CROWN, now)
    if row.tournament_id:
        event = Subject("tournament", row.tournament_id)
        await agenda.put(tx, Due(Task.PAIR, event, now), Due(Task.TOUCH_UP, event, now))
    return await games.save(tx, row, replace(row, voided=True, rated=False))


async def rerate(ctx: Context, guild_id: int) -> None:
    """After voiding any games that wait for it, the latest first, which leaves least to redo."""
    while await _void_some(ctx, guild_id):
        pass
    more = True
    while more:
        async with ctx.db.write() as tx:
            more = await ratings.rerate(tx, guild_id, GAMES_AT_ONCE)
            await stored_ratings.unlist(tx, ctx.now() - ratings.LISTED_FOR)


async def _void_some(ctx: Context, guild_id: int) -> bool:
    async with ctx.db.write() as tx:
        waiting = await bars.take_games_to_void(tx, guild_id, GAMES_AT_ONCE)
        for game_id in waiting:
            if (row := await games.get(tx, game_id)) and not row.voided:
                await strike(tx, row, ctx.now())
    return bool(waiting)
