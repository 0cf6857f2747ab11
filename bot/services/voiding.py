"""A manager strikes a game from the record."""

from dataclasses import replace

from bot.services import matches, ratings, turns
from bot.services.context import Context, Visitor
from bot.services.errors import Refusal, Why
from storage import games, tournaments
from storage import ratings as stored_ratings
from storage.models import GameRow


async def void(ctx: Context, manager: Visitor, game_id: int) -> GameRow:
    """Every rating in the game's pool becomes what it would have been without the game."""
    async with ctx.db.write() as tx:
        now, row = ctx.now(), await matches.visible(tx, manager, game_id)
        if row.voided:
            raise Refusal(Why.ALREADY_VOID, game=game_id)
        if not row.result:
            row = await turns.finish(tx, row, "aborted", turns.Reason.CALLED_OFF, now)
        voided = await games.save(tx, row, replace(row, voided=True, rated=False))
        if row.rated:
            await ratings.strike(tx, row.id)
            await stored_ratings.unlist(tx, now - ratings.LISTED_FOR)
        if row.tournament_id:
            await tournaments.touch(tx, row.tournament_id, now)
        return voided
