"""Tournaments as they run themselves: pairing each round, and finishing."""

from collections import Counter
from dataclasses import replace
from functools import partial

from bot.services.context import Context
from bot.services.games import starting, turns
from bot.services.tournaments import details, entries, news, progress, results, swiss, weekly
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, servers
from storage import tournaments as stored
from storage.agenda import Due, Task
from storage.games import StoredGame
from storage.tournaments import Tournament
from storage.transaction import Tx

NO_SHOWS_ALLOWED = 1
# A game takes two messages, and a channel takes about one a second.
BOARDS_AT_ONCE, SECONDS_APART = 4, 10


async def step(ctx: Context, tournament_id: int) -> None:
    """Start the next round, finish, or correct the result. Repeating this does no harm."""
    async with ctx.db.write() as tx:
        ready = await _ready_to_pair(tx, tournament_id, ctx.now())
    if ready is None:
        return
    # Pairing 128 players takes a second or so: too long for the event loop or a transaction.
    seeding = ctx.rng.sample(ready.active, len(ready.active))
    rounds_left = ready.tournament.rounds - ready.tournament.round
    job = partial(swiss.pair, seeding, ready.meetings, list(ready.byes.values()), rounds_left)
    paired = await ctx.thinker.run(-tournament_id, job)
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
            await progress.moved_on(tx, tournament_id, ctx.now())


async def _ready_to_pair(tx: Tx, tournament_id: int, now: int) -> TournamentDetails | None:
    found = await details.load(tx, tournament_id)
    if found is None:
        return None
    old = found.tournament
    if old.state == "finished":
        await results.settle(tx, found, now)
    if old.is_over or any(not row.result for row in found.games):
        return None
    if old.state == "open" and old.starts_at and old.starts_at > now:
        await agenda.put(tx, Due(Task.PAIR, old.subject, old.starts_at))
        return None
    if weekly.was_missed(old, now):
        await _postpone(tx, found, now)
        return None
    found = await _withdraw_no_shows(tx, found)
    if old.round == 0 and len(found.active) < entries.MIN_PLAYERS:
        new = replace(old, state="too_few")
    elif old.round == old.rounds or len(found.active) < 2:
        new = replace(old, state="finished")
    else:
        new = replace(old, state="running")
    if new.is_over:
        await _end(tx, found, weekly.counted(new, len(found.active)), now)
        return None
    await stored.save(tx, old, new)
    return found


async def _postpone(tx: Tx, found: TournamentDetails, now: int) -> None:
    old, starts_at = found.tournament, weekly.next_start(found.tournament, now)
    new = await stored.save(tx, old, replace(old, starts_at=starts_at))
    await agenda.put(tx, Due(Task.SHOW, new.subject, now), Due(Task.PAIR, new.subject, starts_at))
    await news.tell(tx, Task.POSTPONED, new, found.active, now)
    await news.remind(tx, new, found.active, now)


async def _end(tx: Tx, found: TournamentDetails, ended: Tournament, now: int) -> None:
    await stored.save(tx, found.tournament, ended)
    await agenda.put(tx, Due(Task.SHOW, ended.subject, now))
    if ended.state == "finished":
        await results.settle(tx, replace(found, tournament=ended), now)
        await agenda.put(tx, Due(Task.ANNOUNCE, ended.subject, now))
        if ended.round < ended.rounds:
            await _tell_the_withdrawn(tx, found, now)
    else:
        # The organiser of one that repeats is left in peace until it stops.
        organiser = [] if ended.weekly_zone else [ended.organiser_id]
        await news.tell(tx, Task.CALLED_OFF, ended, [*found.active, *organiser], now)
    await weekly.open_next(tx, ended, found.posting, now)


async def _tell_the_withdrawn(tx: Tx, found: TournamentDetails, now: int) -> None:
    latest = (row for row in found.games if row.round == found.tournament.round)
    absent = [each for row in latest for each in row.players if found.entrants[each] == "absent"]
    await news.tell(tx, Task.WITHDRAWN, found.tournament, absent, now)


async def _withdraw_no_shows(tx: Tx, found: TournamentDetails) -> TournamentDetails:
    missed = [(row.round, absent) for row in found.games if (absent := _no_show(row))]
    counts = Counter(user_id for _, user_id in missed)
    entrants = dict(found.entrants)
    for round_number, user_id in missed:
        just_now = round_number == found.tournament.round
        if just_now and counts[user_id] > NO_SHOWS_ALLOWED and entrants[user_id] == "in":
            entrants[user_id] = "absent"
            await stored.set_status(tx, found.tournament.id, user_id, "absent")
    return replace(found, entrants=entrants)


def _no_show(row: StoredGame) -> int | None:
    if row.reason != turns.Ending.FORFEIT or row.winner is None:
        return None
    loser = row.players[row.winner.other]
    return None if row.has_moved(loser) else loser


async def _start_round(ctx: Context, tx: Tx, found: TournamentDetails, paired: swiss.Round) -> None:
    old, now = found.tournament, ctx.now()
    start = starting.draw_start(ctx, old.rules, old.fair)
    new = await stored.save(tx, old, replace(old, round=old.round + 1))
    if paired.bye is not None:
        await stored.add_bye(tx, new.id, new.round, paired.bye)
        await news.tell(tx, Task.BYE, new, [paired.bye], now)
    await _tell_the_withdrawn(tx, found, now)
    await agenda.put(tx, Due(Task.SHOW, new.subject, now))
    in_threads = (await servers.get(tx, new.guild_id)).threads
    board = replace(found.posting, message_id=None, wants_thread=in_threads)
    for index, (south, north) in enumerate(paired.pairs):
        row = StoredGame(
            guild_id=new.guild_id,
            rules=new.rules,
            start=start,
            fair=new.fair,
            south_id=south,
            north_id=north,
            mover_id=south,
            rated=await starting.may_rate(tx, new.guild_id, south, north, now),
            meant_rated=True,
            clock=new.clock,
            increment=new.increment,
            started_at=now,
            tournament_id=new.id,
            round=new.round,
        )
        await starting.begin(tx, row, board, now + index // BOARDS_AT_ONCE * SECONDS_APART)
