"""Draws and takebacks, which need both players.

An offer lapses with the next move, but one of a draw outlives its maker's own, as in chess.
"""

from dataclasses import replace

from bot.services.context import Context, Visitor
from bot.services.errors import Reason, Refusal
from bot.services.games import calls, finding, turns
from bot.services.games.replay import replay
from storage import agenda, games
from storage.agenda import GRACE, Due, Task
from storage.games import Offer, StoredGame
from storage.transaction import Tx

MOVES_BETWEEN_OFFERS = 6


async def make(ctx: Context, who: Visitor, game_id: int, revision: int, offer: Offer) -> StoredGame:
    async with ctx.db.write() as tx:
        now = ctx.now()
        row = await finding.playing(tx, who, game_id, revision)
        if row.level:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        if offer == "takeback":
            before_last_move(row, who.id)
        if row.offer == offer == "draw" and row.offer_by != who.id:
            return await _agree(tx, row, who, now)
        if row.offer:
            raise Refusal(Reason.OFFER_PENDING)
        wait = (row.south_may_offer, row.north_may_offer)[row.side_of(who.id)] - row.revision
        if wait > 0:
            raise Refusal(Reason.OFFER_TOO_SOON, moves=wait)
        new = _may_offer_from(row, who.id, row.revision + MOVES_BETWEEN_OFFERS)
        call = Due(Task.OFFER, row.subject, now + calls.ALERT_AFTER, row.opponent_of(who.id))
        await agenda.put(tx, call)
        offered = replace(new, offer=offer, offer_by=who.id, notice=None)
        return await _save(tx, row, offered, who, now)


async def answer(
    ctx: Context, who: Visitor, game_id: int, revision: int, offer: Offer, *, agree: bool
) -> StoredGame:
    async with ctx.db.write() as tx:
        row = await finding.playing(tx, who, game_id)
        if row.offer != offer:
            raise Refusal(Reason.OFFER_GONE)
        finding.check_playing(row, who, revision)
        if not agree:
            declined = replace(row, offer=None, offer_by=None, notice="declined")
            return await _save(tx, row, declined, who, ctx.now())
        if row.offer_by == who.id:
            raise Refusal(Reason.OWN_OFFER)
        return await _agree(tx, row, who, ctx.now())


def before_last_move(row: StoredGame, user_id: int) -> str:
    """The moves up to this player's last one."""
    if row.rated:
        raise Refusal(Reason.RATED_TAKEBACK)
    if not row.has_moved(user_id):
        raise Refusal(Reason.NOTHING_TO_TAKE_BACK)
    return row.moves.rstrip(row.letters_of(row.opponent_of(user_id)))[:-1]


async def _agree(tx: Tx, row: StoredGame, who: Visitor, now: int) -> StoredGame:
    assert row.offer_by is not None
    if row.offer == "draw":
        return await turns.agree_draw(tx, row, who.id, now)
    earlier = replay(row, before_last_move(row, row.offer_by))
    # A request that was granted was no nuisance.
    row = await games.save(tx, row, _may_offer_from(row, row.offer_by, row.revision))
    row = await turns.advance(tx, row, earlier, who.id, now)
    return await games.save(tx, row, replace(row, notice="undone"))


def _may_offer_from(row: StoredGame, user_id: int, revision: int) -> StoredGame:
    if user_id == row.south_id:
        return replace(row, south_may_offer=revision)
    return replace(row, north_may_offer=revision)


async def _save(tx: Tx, old: StoredGame, new: StoredGame, who: Visitor, now: int) -> StoredGame:
    await agenda.put(tx, Due(Task.SHOW, new.subject, now + GRACE))
    return await games.save(tx, old, turns.acted(new, who.id, now))
