"""From a pairing to its games, or to a result without them."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal, remember
from bot.games.rules import blocks, clocks, matches, starting, turns
from bot.games.rules.turns import Ending
from bot.tournaments.rules import alerts, calls, details, entries
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.results import PairingDetails
from storage import games, messages, pairings, servers
from storage.games import Result, StoredGame
from storage.pairings import Pairing, Reason
from storage.times import MINUTE
from storage.transaction import Tx

READY_FOR = 15 * MINUTE
# A game takes two messages, and a channel takes about one a second.
BOARDS_AT_ONCE, SECONDS_APART = 4, 10
# By whether South has a claim to the point, and whether North has.
FORFEITS: dict[tuple[bool, ...], Result] = {
    (True, False): "south",
    (False, True): "north",
    (True, True): "draw",
    (False, False): "aborted",
}


async def move_on(ctx: Context, tx: Tx, found: TournamentDetails) -> int:
    """Start each game that is due, and forfeit those that cannot be played.

    Returns when the last board that is still to be posted will be.
    """
    tournament, active = found.tournament, set(found.active)
    is_closed = (tournament.closes_at or tx.now) <= tx.now
    start = starting.draw_start(ctx, tournament.rules, tournament.fair)
    queued, at = sum(not board.message_id for board in found.boards.values()), tx.now
    for each in found.pairings:
        if each.is_settled or each.running:
            continue
        if not active.issuperset(each.players):
            await forfeit(tx, found, each, [player in active for player in each.players])
        elif each.games:
            await matches.begin_next(ctx, tx, each.match)
        elif not details.starts_when_ready(tournament):
            at, queued = tx.now + queued // BOARDS_AT_ONCE * SECONDS_APART, queued + 1
            await _begin(tx, found, each, start, at)
        elif is_closed:
            claims = each.claims_at(tournament.closes_at or tx.now)
            await forfeit(tx, found, each, claims, "missed")
        else:
            continue
        messages.show(tx, tournament.subject)
    return at


async def forfeit(
    tx: Tx,
    found: TournamentDetails,
    what: PairingDetails,
    claims: list[bool],
    reason: Reason = "forfeit",
) -> None:
    await rule(tx, found, what, FORFEITS[tuple(claims)], reason)


async def rule(
    tx: Tx, found: TournamentDetails, what: PairingDetails, result: Result, reason: Reason
) -> None:
    """Give a pairing a result that was not played out. Its last game is made to say the same."""
    old, last = what.pairing, what.games[-1] if what.games else None
    pairings.save(tx, old, replace(old, ruling=result, reason=reason, ruled_at=tx.now))
    swapped: dict[Result, Result] = {"south": "north", "north": "south"}
    on_its_board = result if len(what.games) % 2 else swapped.get(result, result)
    if last and not last.result:
        await turns.finish(tx, last, on_its_board, Ending(reason))
        return
    is_unplayed = last and last.reason in (Ending.FORFEIT, Ending.DECIDED, Ending.UNREACHABLE)
    if last and is_unplayed and reason == "decided" and not last.voided:
        games.save(tx, last, replace(last, result=on_its_board, reason=Ending.DECIDED))
    if last:
        messages.redraw(tx, last.subject)
    # A result long ago is no news, and voiding a cheat's past must not flood a channel.
    if reason == "decided" or not found.tournament.is_over:
        told = [player for player in what.players if found.entrants[player] == "in"]
        alerts.tell(tx, alerts.RULED, found.tournament, told)


async def get_ready(
    ctx: Context, who: Caller, tournament_id: int
) -> tuple[TournamentDetails, PairingDetails]:
    """Start the caller's game if their opponent is ready too, or else call the opponent."""
    async with ctx.db.write() as tx:
        found, own = await _waiting(tx, who, tournament_id)
        other = own.opponent_of(who.id)
        remember(tx, who)
        _set_ready(tx, own.pairing, who.id, tx.now + READY_FOR)
        tournament, is_there = found.tournament, (own.pairing.ready_until(other) or 0) > tx.now
        # Nobody can watch two quick clocks at once.
        is_busy = any(
            clocks.is_quick(each.clock) for each in await games.running_anywhere(tx, other)
        )
        if is_there and not is_busy and other in found.active:
            start = starting.draw_start(ctx, tournament.rules, tournament.fair)
            await _begin(tx, found, own, start, tx.now)
        elif (own.pairing.ready_until(who.id) or 0) + READY_FOR <= tx.now:
            is_welcome = not await blocks.are_apart(tx, who.id, other)
            alerts.tell(tx, alerts.READY, tournament, [other] if is_welcome else [])
        messages.show(tx, tournament.subject)
        found = await details.reload(tx, found)
        return found, found.pairing_of(who.id) or own


async def stop_waiting(ctx: Context, who: Caller, tournament_id: int) -> None:
    """End the caller's wait. The time for which they stood ready still counts."""
    async with ctx.db.write() as tx:
        _found, own = await _waiting(tx, who, tournament_id)
        if until := own.pairing.ready_until(who.id):
            _set_ready(tx, own.pairing, who.id, min(until, tx.now))


async def _waiting(
    tx: Tx, who: Caller, tournament_id: int
) -> tuple[TournamentDetails, PairingDetails]:
    found = await entries.unfinished(tx, who, tournament_id)
    own = found.pairing_of(who.id) if who.id in found.active else None
    if own and own.running:
        raise Refusal("Your game has begun. `/board` shows it.")
    if not (own and own.is_waiting and details.starts_when_ready(found.tournament)):
        raise Refusal("You have no game left to play in this round.")
    return found, own


def _set_ready(tx: Tx, old: Pairing, user_id: int, until: int) -> None:
    total = old.time_ready(user_id, tx.now) + max(0, until - tx.now)
    if user_id == old.south_id:
        pairings.save(tx, old, replace(old, south_ready_until=until, south_ready_for=total))
    else:
        pairings.save(tx, old, replace(old, north_ready_until=until, north_ready_for=total))


async def _begin(
    tx: Tx, found: TournamentDetails, what: PairingDetails, start: str | None, show_at: int
) -> None:
    tournament, (south, north) = found.tournament, what.players
    if tournament.format == "league":
        # The return game is played from the first one's start.
        earlier = (each for each in found.pairings if each.games and each.players == (north, south))
        start = next((each.games[0].start for each in earlier), start)
    game = StoredGame(
        guild_id=tournament.guild_id,
        rules=tournament.rules,
        start=start,
        fair=tournament.fair,
        south_id=south,
        north_id=north,
        mover_id=south,
        rated=await starting.may_rate(tx, tournament.guild_id, south, north),
        meant_rated=True,
        clock=tournament.clock,
        increment=tournament.increment,
        started_at=tx.now,
        best_of=what.match.best_of,
        tournament_id=tournament.id,
        round=what.round,
        pairing_id=what.pairing.id,
    )
    in_threads = (await servers.get(tx, tournament.guild_id)).threads
    board = replace(found.message, message_id=None, wants_thread=in_threads)
    await starting.begin(tx, game, board, show_at)
    calls.plan(tx, tournament, what.players)
