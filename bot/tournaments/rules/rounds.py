"""Tournaments as they run themselves: pairing each round, and finishing."""

from collections import Counter
from dataclasses import replace
from functools import partial

from bot.context import Context
from bot.games.rules import starting, turns
from bot.tournaments.rules import alerts, details, entries, swiss, weekly
from bot.tournaments.rules.details import TournamentDetails
from storage import agenda, erasure, messages, servers, tournaments
from storage.games import StoredGame
from storage.tournaments import Tournament
from storage.transaction import Tx

NO_SHOWS_ALLOWED = 1
# A game takes two messages, and a channel takes about one a second.
BOARDS_AT_ONCE, SECONDS_APART = 4, 10


async def game_ended(tx: Tx, game: StoredGame) -> None:
    if not (game.round and (tournament := await tournaments.get(tx, game.tournament_id or 0))):
        return
    details.plan_pairing(tx, tournament.id)
    messages.show(tx, tournament.subject)
    left = await tournaments.games_left(tx, tournament.id, game.round)
    if left <= details.COUNTED_FROM and not tournament.is_over:
        await details.redraw_finished_boards(tx, tournament, but=game.id)


async def step(ctx: Context, tournament_id: int) -> None:
    """Start the next round, finish, or correct the result. Repeating this does no harm."""
    async with ctx.db.write() as tx:
        ready = await _ready_to_pair(tx, tournament_id)
    if ready is None:
        return
    # Pairing 128 players takes a second or so: too long for the event loop or a transaction.
    seeding = ctx.rng.sample(ready.active, len(ready.active))
    rounds_left = ready.tournament.rounds - ready.tournament.round
    job = partial(swiss.pair, seeding, ready.meetings, list(ready.byes.values()), rounds_left)
    paired = await ctx.workers.run(-tournament_id, job)
    async with ctx.db.write() as tx:
        found = await details.load(tx, tournament_id)
        if (
            found is None
            or found.tournament.is_over
            or found.tournament.round != ready.tournament.round
        ):
            return
        if (found.active, found.meetings) == (ready.active, ready.meetings):
            await _start_round(ctx, tx, found, paired)
        else:
            details.plan_pairing(tx, tournament_id)


async def _ready_to_pair(tx: Tx, tournament_id: int) -> TournamentDetails | None:
    await erasure.finish(tx)
    found = await details.load(tx, tournament_id)
    if found is None:
        return None
    old = found.tournament
    if old.state == "finished":
        await alerts.settle(tx, found)
    if old.is_over or any(not game.result for game in found.games):
        return None
    if old.state == "open" and old.starts_at and old.starts_at > tx.now:
        details.plan_pairing(tx, old.id, old.starts_at)
        return None
    if weekly.was_missed(old, tx.now):
        _postpone(tx, found)
        return None
    found = _withdraw_no_shows(tx, found)
    if old.round == 0 and len(found.active) < entries.MIN_PLAYERS:
        new = replace(old, state="too_few")
    elif old.round == old.rounds or len(found.active) < 2:
        new = replace(old, state="finished")
    else:
        new = replace(old, state="running")
    if new.is_over:
        await _end(tx, found, weekly.counted(new, len(found.active)))
        return None
    tournaments.save(tx, old, new)
    return found


def _postpone(tx: Tx, found: TournamentDetails) -> None:
    old, starts_at = found.tournament, weekly.next_start(found.tournament, tx.now)
    new = tournaments.save(tx, old, replace(old, starts_at=starts_at))
    messages.show(tx, new.subject)
    details.plan_pairing(tx, new.id, starts_at)
    alerts.tell(tx, alerts.POSTPONED, new, found.active)
    alerts.remind(tx, new, found.active)


async def _end(tx: Tx, found: TournamentDetails, ended: Tournament) -> None:
    tournaments.save(tx, found.tournament, ended)
    messages.show(tx, ended.subject)
    if ended.state == "finished":
        await alerts.settle(tx, replace(found, tournament=ended))
        agenda.put(tx, alerts.ANNOUNCE, ended.subject)
        if ended.round < ended.rounds:
            _tell_the_withdrawn(tx, found)
    else:
        # The organiser of one that repeats is left in peace until it stops.
        organiser = [] if ended.weekly_zone else [ended.organiser_id]
        alerts.tell(tx, alerts.CALLED_OFF, ended, [*found.active, *organiser])
    await weekly.open_next(tx, ended, found.message)


def _tell_the_withdrawn(tx: Tx, found: TournamentDetails) -> None:
    latest = (game for game in found.games if game.round == found.tournament.round)
    absent = [each for game in latest for each in game.players if found.entrants[each] == "absent"]
    alerts.tell(tx, alerts.WITHDRAWN, found.tournament, absent)


def _withdraw_no_shows(tx: Tx, found: TournamentDetails) -> TournamentDetails:
    missed = [(game.round, absent) for game in found.games if (absent := _no_show(game))]
    counts = Counter(user_id for _, user_id in missed)
    entrants = dict(found.entrants)
    for round_number, user_id in missed:
        just_now = round_number == found.tournament.round
        if just_now and counts[user_id] > NO_SHOWS_ALLOWED and entrants[user_id] == "in":
            entrants[user_id] = "absent"
            tournaments.set_status(tx, found.tournament.id, user_id, "absent")
    return replace(found, entrants=entrants)


def _no_show(game: StoredGame) -> int | None:
    if game.reason != turns.Ending.FORFEIT or game.winner is None:
        return None
    loser = game.players[game.winner.other]
    return None if game.has_moved(loser) else loser


async def _start_round(ctx: Context, tx: Tx, found: TournamentDetails, paired: swiss.Round) -> None:
    old = found.tournament
    start = starting.draw_start(ctx, old.rules, old.fair)
    new = tournaments.save(tx, old, replace(old, round=old.round + 1))
    if paired.bye is not None:
        tournaments.add_bye(tx, new.id, new.round, paired.bye)
        alerts.tell(tx, alerts.BYE, new, [paired.bye])
    _tell_the_withdrawn(tx, found)
    messages.show(tx, new.subject)
    in_threads = (await servers.get(tx, new.guild_id)).threads
    board = replace(found.message, message_id=None, wants_thread=in_threads)
    for index, (south, north) in enumerate(paired.pairs):
        game = StoredGame(
            guild_id=new.guild_id,
            rules=new.rules,
            start=start,
            fair=new.fair,
            south_id=south,
            north_id=north,
            mover_id=south,
            rated=await starting.may_rate(tx, new.guild_id, south, north),
            meant_rated=True,
            clock=new.clock,
            increment=new.increment,
            started_at=tx.now,
            tournament_id=new.id,
            round=new.round,
        )
        await starting.begin(tx, game, board, tx.now + index // BOARDS_AT_ONCE * SECONDS_APART)
