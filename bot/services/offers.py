"""Draws and takebacks, which need both players. An offer lapses with the next move."""

from dataclasses import replace

from bot.services import matches, turns
from bot.services.context import Context, Visitor
from bot.services.errors import Refusal, Why
from bot.services.replay import replay
from storage import games
from storage.models import GameRow, Offer
from storage.transaction import Tx

MOVES_BETWEEN_OFFERS = 6


async def make(ctx: Context, who: Visitor, game_id: int, revision: int, offer: Offer) -> GameRow:
    async with ctx.db.write() as tx:
        now = ctx.now()
        row = await matches.playing(tx, who, game_id, revision)
        if row.level:
            raise Refusal(Why.UNKNOWN_BUTTON)
        if offer == "takeback":
            before_last_move(row, who.id)
        if row.offer == offer == "draw" and row.offer_by != who.id:
            return await _agree(tx, row, who, now)
        if row.offer:
            raise Refusal(Why.OFFER_PENDING)
        wait = (row.south_may_offer, row.north_may_offer)[row.side_of(who.id)] - row.revision
        if wait > 0:
            raise Refusal(Why.OFFER_TOO_SOON, moves=wait)
        new = _may_offer_from(row, who.id, row.revision + MOVES_BETWEEN_OFFERS)
        return await _save(
            tx, row, replace(new, offer=offer, offer_by=who.id, notice=None), who, now
        )


async def answer(
    ctx: Context, who: Visitor, game_id: int, revision: int, offer: Offer, *, agree: bool
) -> GameRow:
    async with ctx.db.write() as tx:
        row = await matches.playing(tx, who, game_id)
        if row.offer != offer or row.revision != revision:
            raise Refusal(Why.OFFER_GONE)
        if not agree:
            declined = replace(row, offer=None, offer_by=None, notice="declined")
            return await _save(tx, row, declined, who, ctx.now())
        if row.offer_by == who.id:
            raise Refusal(Why.OWN_OFFER)
        return await _agree(tx, row, who, ctx.now())


def before_last_move(row: GameRow, user_id: int) -> str:
    """The moves up to this player's last one."""
    if row.rated:
        raise Refusal(Why.RATED_TAKEBACK)
    if not turns.has_moved(row, user_id):
        raise Refusal(Why.NOTHING_TO_TAKE_BACK)
    return row.moves.rstrip(row.letters_of(row.opponent_of(user_id)))[:-1]


async def _agree(tx: Tx, row: GameRow, who: Visitor, now: int) -> GameRow:
    assert row.offer_by is not None
    if row.offer == "draw":
        return await turns.finish(tx, row, "draw", turns.Reason.AGREED, now)
    earlier = replay(row.rules, before_last_move(row, row.offer_by))
    # A request that was granted was no nuisance.
    row = await games.save(tx, row, _may_offer_from(row, row.offer_by, row.revision))
    row = await turns.advance(tx, row, earlier, who.id, now)
    return await games.save(tx, row, replace(row, notice="undone"))


def _may_offer_from(row: GameRow, user_id: int, revision: int) -> GameRow:
    if user_id == row.south_id:
        return replace(row, south_may_offer=revision)
    return replace(row, north_may_offer=revision)


async def _save(tx: Tx, old: GameRow, new: GameRow, who: Visitor, now: int) -> GameRow:
    new = replace(turns.acted(new, who.id, now), redraw_at=now + turns.GRACE)
    return await games.save(tx, old, new)
