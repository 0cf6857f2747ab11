"""An organiser's remedies for a round that is stuck: more time, or a result of their own."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal, unknown_button
from bot.games.rules import turns
from bot.tournaments.rules import details, entries, fairness, organising, playing, rounds
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.results import PairingDetails
from storage import games, messages, pairings
from storage.agenda import GRACE
from storage.games import Result
from storage.pairings import Pairing
from storage.transaction import Tx


async def extend(ctx: Context, who: Caller, tournament_id: int, number: int, until: int) -> None:
    """Put off a round's closing date. A press names the new date, so a second adds nothing."""
    async with ctx.db.write() as tx:
        found = await organising.managed(tx, who, tournament_id)
        closes_at = found.tournament.closes_at or 0
        if number != found.tournament.round or closes_at <= tx.now:
            raise Refusal("That round has closed. You can still change its results under Manage.")
        if until > closes_at:
            fairness.check(fairness.gains_by_extension(found, who.id))
            # A little later, so that several presses make one alert.
            rounds.set_date(tx, found, until, tell_at=tx.now + GRACE)
            details.plan_pairing(tx, tournament_id)


async def decide(
    ctx: Context, who: Caller, tournament_id: int, pairing_id: int, result: Result
) -> None:
    """Set a pairing's result, which is never rated and can be set again."""
    async with ctx.db.write() as tx:
        found = await entries.visible(tx, who, tournament_id)
        what = decidable(found, who, pairing_id)
        if what.best_of and result not in ("south", "north"):
            raise unknown_button()
        if (what.pairing.ruling, what.pairing.reason) == (result, "decided"):
            return
        fairness.check(fairness.gains_by_result(found, who.id, what, result))
        if what.best_of and what.round < found.tournament.round:
            await _send_through(tx, found, what, what.players[result == "north"])
        await playing.rule(tx, found, what, result, "decided")
        _changed(tx, found)


async def reopen(ctx: Context, who: Caller, tournament_id: int, pairing_id: int) -> None:
    """Take a result back, so that its game is played after all."""
    async with ctx.db.write() as tx:
        found = await entries.unfinished(tx, who, tournament_id)
        what = decidable(found, who, pairing_id)
        if not may_reopen(found, what):
            raise Refusal("That game can no longer be played. Choose its result instead.")
        fairness.check(fairness.gains_by_result(found, who.id, what, None))
        old = what.pairing
        pairings.save(tx, old, replace(old, ruling=None, reason=None, ruled_at=None))
        _changed(tx, found)


def may_reopen(found: TournamentDetails, what: PairingDetails) -> bool:
    is_open = what.round == found.tournament.round and not found.tournament.is_over
    are_in = set(what.players) <= set(found.active)
    return is_open and are_in and what.pairing.reason == "decided" and not what.games


def decidable(found: TournamentDetails, who: Caller, pairing_id: int) -> PairingDetails:
    organising.check_manages(found, who)
    what = next((each for each in found.pairings if each.pairing.id == pairing_id), None)
    if what is None or found.tournament.state not in ("running", "finished"):
        raise Refusal("This tournament is over.")
    if who.id in what.players:
        raise Refusal("You cannot decide your own game. Ask a server manager who is not in it.")
    if not what.may_be_decided:
        raise Refusal(
            "That game was played out here, so its result stands. A manager can `/void` it."
        )
    return what


def _changed(tx: Tx, found: TournamentDetails) -> None:
    details.plan_pairing(tx, found.tournament.id)
    messages.show_soon(tx, found.tournament.subject)


async def _send_through(
    tx: Tx, found: TournamentDetails, what: PairingDetails, winner: int
) -> None:
    """Put the right player into a knockout's next round, unless that match is under way."""
    loser = what.opponent_of(winner)
    later = next((each for each in found.of_round(what.round + 1) if loser in each.players), None)
    if later is None:
        return
    if later.is_settled or any(game.both_moved for game in later.games):
        raise Refusal("The winner has gone on to play their next match, so this result stands.")
    for game in later.games:
        if not game.result:
            game = await turns.finish(tx, game, "aborted", turns.Ending.DECIDED)
        games.save(tx, game, replace(game, pairing_id=None))
    south, north = sorted((winner, later.opponent_of(loser)), key=found.seeds.index)
    old = later.pairing
    new = Pairing(
        id=old.id, tournament_id=old.tournament_id, round=old.round, south_id=south, north_id=north
    )
    pairings.save(tx, old, new)
