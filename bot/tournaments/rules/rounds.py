"""Tournaments as they run themselves: pairing each round, closing it, and finishing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.context import Context
from bot.tournaments.rules import alerts, details, playing, voiding, weekly
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.formats.field import Pair
from engine import parse_rules
from storage import agenda, erasure, messages, pairings, ratings, tournaments
from storage.games import StoredGame
from storage.pairings import Pairing
from storage.times import DAY, HOUR
from storage.tournaments import Tournament
from storage.transaction import Tx

BRING_DOWN = "bring_down"
NO_SHOWS_ALLOWED = 1
# If the bot is down until this long after a round's date, its players get another day.
TOO_LATE = HOUR


async def game_ended(tx: Tx, game: StoredGame) -> None:
    if not (game.round and (tournament := await tournaments.get(tx, game.tournament_id or 0))):
        return
    details.plan_pairing(tx, tournament.id)
    messages.show(tx, tournament.subject)
    left = await tournaments.games_left(tx, tournament.id, game.round)
    if left <= details.COUNTED_FROM and not tournament.is_over:
        await details.redraw_finished_boards(tx, tournament, but=game.id)


async def step(ctx: Context, tournament_id: int) -> None:
    """Start what is due, finish, or correct the result. Repeating this does no harm."""
    async with ctx.db.write() as tx:
        await erasure.finish(tx)
        event = await details.load(tx, tournament_id)
        if event is None:
            return
        event = await _correct_results(tx, event)
        if event.tournament.is_over:
            return
        if _is_before_its_start(event.tournament, tx.now):
            _wait_for_start(tx, event)
            return
        await playing.move_on(ctx, tx, _allow_for_downtime(tx, event))
        event = await details.reload(tx, event)
        if not _is_round_over(event, tx.now):
            _wait_for_closing_date(tx, event.tournament)
            return
        ready = await _close_round(tx, event)
        if ready is None:
            return
        field = ready.as_field(await _seeding(ctx, tx, ready))
    # Pairing 128 players takes a second or so: too long for the event loop or a transaction.
    paired = await ctx.workers.run(-tournament_id, partial(ready.format.pair, field))
    async with ctx.db.write() as tx:
        found = await details.load(tx, tournament_id)
        if found is None or found.tournament.is_over:
            return
        if (found.active, found.as_field(field.players)) == (ready.active, field):
            await _start_round(ctx, tx, found, field.players, paired)
        details.plan_pairing(tx, tournament_id)


async def _correct_results(tx: Tx, event: TournamentDetails) -> TournamentDetails:
    """Bring the results, and a finished tournament's title, into line with voids and bars."""
    if event.tournament.state in ("running", "finished"):
        event = await voiding.award_a_cheats_games(tx, event)
    if event.tournament.state == "finished":
        await alerts.settle(tx, event)
    return event


async def _close_round(tx: Tx, event: TournamentDetails) -> TournamentDetails | None:
    """Withdraw no-shows, and end the tournament if it is done. Return it if it goes on."""
    event, old = _withdraw_no_shows(tx, event), event.tournament
    # A knockout always reaches its final, if need be by forfeits.
    is_deserted = old.format != "knockout" and len(event.active) < 2 and not event.boards
    if old.round == 0 and len(event.active) < event.format.fewest:
        new = replace(old, state="too_few")
    elif old.round == old.rounds or is_deserted:
        new = replace(old, state="finished", closes_at=None)
    else:
        tournaments.save(tx, old, replace(old, state="running"))
        return event
    await _end(tx, event, weekly.counted(new, len(event.active)))
    return None


def _is_before_its_start(tournament: Tournament, now: int) -> bool:
    starts_at = tournament.starts_at
    is_ahead = not starts_at or starts_at > now
    return tournament.state == "open" and (is_ahead or weekly.was_missed(tournament, now))


def _wait_for_start(tx: Tx, event: TournamentDetails) -> None:
    """Plan for a set start, or move a weekly one that was missed to the next week."""
    starts_at = event.tournament.starts_at
    if starts_at and starts_at > tx.now:
        details.plan_pairing(tx, event.tournament.id, starts_at)
    elif starts_at:
        _postpone(tx, event)


def _wait_for_closing_date(tx: Tx, tournament: Tournament) -> None:
    if tournament.closes_at and tournament.closes_at > tx.now:
        details.plan_pairing(tx, tournament.id, tournament.closes_at)


def _is_round_over(found: TournamentDetails, now: int) -> bool:
    """A league's pairings do not depend on results, so it need not wait for a game to end."""
    tournament = found.tournament
    may_overlap = tournament.format == "league" and tournament.round < tournament.rounds
    if may_overlap and (tournament.closes_at or now) <= now:
        return True
    awaited = found.current if may_overlap else found.pairings
    return all(each.is_settled for each in awaited)


def _allow_for_downtime(tx: Tx, found: TournamentDetails) -> TournamentDetails:
    old = found.tournament
    is_late = tx.now - (old.closes_at or tx.now) > TOO_LATE
    if not (is_late and any(each.is_waiting for each in found.current)):
        return found
    return set_date(tx, found, tx.now + DAY)


async def after_a_restore(tx: Tx) -> None:
    """A pair whose game was lost think that they have played, and would forfeit at the date."""
    for tournament_id in await tournaments.with_a_date(tx):
        found = await details.load(tx, tournament_id)
        if found and any(each.is_waiting for each in found.current):
            closes_at = max(found.tournament.closes_at or 0, tx.now + DAY)
            set_date(tx, found, closes_at, tx.now + agenda.GRACE, alerts.PLAY_AGAIN)


def set_date(
    tx: Tx,
    found: TournamentDetails,
    closes_at: int,
    tell_at: int | None = None,
    news: str = alerts.OPEN_UNTIL,
) -> TournamentDetails:
    """Give the current round its closing date, and tell those who have yet to play."""
    new = tournaments.save(tx, found.tournament, replace(found.tournament, closes_at=closes_at))
    waiting = [player for each in found.current if each.is_waiting for player in each.players]
    alerts.tell(tx, news, new, waiting, tell_at)
    # One that was left from an earlier date would take all the others with it.
    agenda.drop(tx, new.subject, alerts.CLOSING)
    last_call = closes_at - min(DAY, (closes_at - tx.now) // 4)
    alerts.tell(tx, alerts.CLOSING, new, found.active, last_call)
    messages.show(tx, new.subject)
    return replace(found, tournament=new)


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
        organiser = [] if ended.weekly_zone or found.is_organiser_barred else [ended.organiser_id]
        alerts.tell(tx, alerts.CALLED_OFF, ended, [*found.active, *organiser])
    await weekly.open_next(tx, ended, found.message)


def _tell_the_withdrawn(tx: Tx, found: TournamentDetails, at: int | None = None) -> None:
    absent = [
        player
        for each in found.current
        for player in each.players
        if found.entrants[player] == "absent" and each.was_missed_by(player)
    ]
    alerts.tell(tx, alerts.WITHDRAWN, found.tournament, absent, at)


def _withdraw_no_shows(tx: Tx, found: TournamentDetails) -> TournamentDetails:
    """Withdraw those who keep missing games, so that nobody waits for them again."""
    tournament, entrants = found.tournament, dict(found.entrants)
    if not tournament.may_be_joined:
        return found
    settled = (each for each in found.pairings if each.is_settled and not each.is_bye)
    missed = [(each.round, p) for each in settled for p in each.players if each.was_missed_by(p)]
    counts = Counter(player for _round, player in missed)
    for number, player in missed:
        is_too_many = number == tournament.round and counts[player] > NO_SHOWS_ALLOWED
        if is_too_many and entrants[player] == "in":
            entrants[player] = "absent"
            tournaments.set_status(tx, tournament.id, player, "absent")
    return replace(found, entrants=entrants)


async def _seeding(ctx: Context, tx: Tx, found: TournamentDetails) -> Sequence[int]:
    """Swiss draws lots for each round. The others keep the order that they began with."""
    tournament, active = found.tournament, found.active
    if tournament.format == "swiss":
        return ctx.rng.sample(active, len(active))
    if found.seeds or tournament.after_id:
        return found.seeds or active
    pool = tournament.guild_id, parse_rules(tournament.rules).name
    rated = {player: (await ratings.get(tx, *pool, player)).rating for player in active}
    return sorted(active, key=lambda player: -rated[player])


async def _start_round(
    ctx: Context, tx: Tx, found: TournamentDetails, seeding: Sequence[int], paired: list[Pair]
) -> None:
    old = found.tournament
    new = replace(old, round=old.round + 1, closes_at=None)
    if old.round == 0 and found.format.rounds:
        tournaments.set_seeds(tx, old.id, seeding)
        new = replace(new, rounds=found.format.rounds(len(seeding), old.games))
    # In the last round of a league of slow games, a date would decide nothing.
    if new.days and (details.starts_when_ready(new) or new.round < new.rounds):
        new = replace(new, closes_at=tx.now + new.days * DAY)
    tournaments.save(tx, old, new)
    for south, north in paired:
        pairings.add(
            tx, Pairing(tournament_id=new.id, round=new.round, south_id=south, north_id=north)
        )
    at = await playing.move_on(ctx, tx, await details.reload(tx, found))
    messages.show(tx, new.subject)
    if details.is_all_at_once(new) and new.round < new.rounds:
        return
    # In this order, since the alerts link to the standings in their new place.
    agenda.put(tx, BRING_DOWN, new.subject, at)
    if not details.is_all_at_once(new):
        alerts.tell(tx, alerts.BYE, new, [south for south, north in paired if north is None], at)
    _tell_the_withdrawn(tx, found, at)
    if new.closes_at:
        set_date(tx, await details.reload(tx, found), new.closes_at)
