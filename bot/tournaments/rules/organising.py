"""What an organiser or a manager does with a tournament."""

from collections.abc import Collection
from dataclasses import replace

from bot.context import Caller, Context, Refusal
from bot.games.rules import starting, turns, visibility
from bot.games.rules.alerts import RESULT
from bot.tournaments.rules import alerts, details, entries, fairness, weekly
from bot.tournaments.rules.details import TournamentDetails
from storage import agenda, bars, messages, missed, tournaments
from storage.tournaments import State, Tournament
from storage.transaction import Tx


async def start(ctx: Context, who: Caller, tournament_id: int, *, sure: bool) -> Tournament:
    """Start a tournament. One whose date is still to come starts only if they are `sure`."""
    async with ctx.db.write() as tx:
        found = await managed(tx, who, tournament_id)
        old = found.tournament
        if old.state != "open":
            raise Refusal("This tournament has started already.")
        if len(found.active) < found.format.fewest:
            raise (
                Refusal("A knockout needs at least 2 players. Wait for more to join.")
                if old.format == "knockout"
                else Refusal.counted(
                    "This needs at least {n} player. Wait for more to join, or for two, "
                    "create a knockout.",
                    "This needs at least {n} players. Wait for more to join, or for two, "
                    "create a knockout.",
                    found.format.fewest,
                )
            )
        if not sure and (old.starts_at or 0) > tx.now:
            return old
        details.plan_pairing(tx, tournament_id)
        messages.show(tx, old.subject)
        return tournaments.save(tx, old, replace(old, state="running"))


async def remove(ctx: Context, who: Caller, tournament_id: int, user_id: int) -> None:
    """Put a player out of a tournament, which they cannot join again."""
    async with ctx.db.write() as tx:
        found = await managed(tx, who, tournament_id)
        await _remove(tx, check_removes(found, who, user_id), user_id)


def check_removes(found: TournamentDetails, who: Caller, user_id: int) -> TournamentDetails:
    fairness.check(fairness.gains_by_removal(check_manages(found, who), who.id, user_id))
    return found


async def _remove(tx: Tx, found: TournamentDetails, user_id: int) -> None:
    """A game in which both have moved is played on, since a forfeit would unrate it."""
    if found.entrants.get(user_id, "removed") != "removed":
        tournaments.set_status(tx, found.tournament.id, user_id, "removed")
        missed.add(tx, found.tournament.guild_id, found.tournament.subject, [user_id])
    messages.show_soon(tx, found.tournament.subject)
    details.plan_pairing(tx, found.tournament.id)
    for game in found.games:
        if not game.result and user_id in game.players and not game.both_moved:
            result = turns.win_for(game.side_of(user_id).other)
            await turns.finish(tx, game, result, turns.Ending.FORFEIT)


async def cancel(ctx: Context, who: Caller, tournament_id: int, *, for_good: bool = True) -> None:
    """A weekly one comes back next week, unless it is cancelled `for_good`."""
    async with ctx.db.write() as tx:
        found = await managed(tx, who, tournament_id)
        fairness.check(fairness.gains_by_cancelling(found, who.id))
        ended = await call_off(tx, found, "cancelled", for_good=for_good)
        messages.show_soon(tx, ended.subject)
        told = {*found.active, ended.organiser_id} - {who.id, *found.barred}
        alerts.tell(tx, alerts.CALLED_OFF, ended, sorted(told))
        # That one message does for the games that were called off, too.
        for game in found.games:
            if not game.result and not game.both_moved:
                agenda.drop(tx, game.subject, RESULT)
        await weekly.open_next(tx, ended, found.message)


async def stop_repeating(ctx: Context, who: Caller, tournament_id: int) -> None:
    """Make this week's tournament the last."""
    async with ctx.db.write() as tx:
        old = (await managed(tx, who, tournament_id)).tournament
        tournaments.save(tx, old, replace(old, weekly_zone=None))
        messages.show_soon(tx, old.subject)


async def call_off(
    tx: Tx, found: TournamentDetails, state: State, *, for_good: bool = True
) -> Tournament:
    """Games that are under way go on as ordinary games. The rest are called off."""
    old = found.tournament
    ended = replace(old, state=state, weekly_zone=None if for_good else old.weekly_zone)
    tournaments.save(tx, old, ended)
    await details.redraw_finished_boards(tx, ended)
    for game in found.games:
        if not game.result and not game.both_moved:
            await turns.finish(tx, game, "aborted", turns.Ending.CALLED_OFF)
    return ended


async def beyond_a_bar(tx: Tx, manager: Caller, user_id: int, *, void: bool) -> list[int]:
    """Return the tournaments that this manager's bar must leave alone, as it could favour them."""
    own = {each.id for each in await tournaments.entered_by(tx, manager.guild_id, manager.id)}
    return [
        each.id
        for each in await tournaments.entered_by(tx, manager.guild_id, user_id)
        if each.id in own
        and (event := await details.load(tx, each.id))
        and fairness.gains_by_bar(event, manager.id, user_id, void=void)
    ]


async def after_a_bar(tx: Tx, guild_id: int, user_id: int, *, but: Collection[int] = ()) -> None:
    """Put a barred player out of their tournaments, or give their titles back once it is lifted."""
    is_barred = await bars.get(tx, guild_id, user_id)
    for each in await tournaments.entered_by(tx, guild_id, user_id):
        if each.id in but:
            continue
        tournaments.set_spared(tx, each.id, user_id, False)
        if is_barred and not each.is_over and (found := await details.load(tx, each.id)):
            await _remove(tx, found, user_id)
        details.plan_pairing(tx, each.id)
        messages.redraw(tx, each.subject)
    for each in await tournaments.of_player(tx, user_id):
        if each.guild_id == guild_id:
            messages.show(tx, each.subject)


def may_manage(found: TournamentDetails, who: Caller) -> bool:
    is_organiser = who.id == found.tournament.organiser_id and not found.is_organiser_barred
    return is_organiser or who.is_manager


def may_move_here(found: TournamentDetails, who: Caller) -> bool:
    """Whether they may bring the standings, and so the later rounds, to the channel they are in.

    Only the organiser may show a tournament to new people, unless it is stuck where it is.
    """
    is_no_secret = visibility.is_open(visibility.Readers.around(who), found.message.place)
    is_organiser = who.id == found.tournament.organiser_id
    is_stuck = bool(found.message.failing_since)
    return may_manage(found, who) and (is_no_secret or is_organiser or is_stuck)


def check_manages(found: TournamentDetails, who: Caller) -> TournamentDetails:
    if not may_manage(found, who):
        is_barred = who.id == found.tournament.organiser_id
        raise (
            starting.barred()
            if is_barred
            else Refusal("Only the organiser or a server manager can do that.")
        )
    return found


async def managed(tx: Tx, who: Caller, tournament_id: int) -> TournamentDetails:
    return check_manages(await entries.unfinished(tx, who, tournament_id), who)
