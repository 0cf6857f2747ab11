"""What an organiser or a manager does with a tournament."""

from dataclasses import replace

from bot.context import Caller, Context, Refusal
from bot.games.rules import starting, turns, visibility
from bot.games.rules.alerts import RESULT
from bot.tournaments.rules import alerts, details, entries, weekly
from bot.tournaments.rules.details import TournamentDetails
from storage import agenda, messages, missed, tournaments
from storage.tournaments import State, Tournament
from storage.transaction import Tx


async def start(ctx: Context, who: Caller, tournament_id: int, *, sure: bool) -> Tournament:
    """Ahead of a date that was set, only if `sure`."""
    async with ctx.db.write() as tx:
        found = await managed(tx, who, tournament_id)
        old = found.tournament
        if old.state != "open":
            raise Refusal("This tournament has started already.")
        if len(found.active) < found.format.fewest:
            raise (
                Refusal("A knockout needs at least 2 players. Wait for more to join.")
                if old.format == "knockout"
                else Refusal(
                    "This needs at least {limit} players. Wait for more to join, or for two, "
                    "create a knockout.",
                    limit=found.format.fewest,
                )
            )
        if not sure and (old.starts_at or 0) > tx.now:
            return old
        details.plan_pairing(tx, tournament_id)
        messages.show(tx, old.subject)
        return tournaments.save(tx, old, replace(old, state="running"))


async def remove(ctx: Context, who: Caller, tournament_id: int, user_id: int) -> None:
    """They forfeit the game that they are in, and cannot join again."""
    async with ctx.db.write() as tx:
        found = await managed(tx, who, tournament_id)
        # Or an organiser who is losing could end the game unrated, or even win it.
        for each in found.pairings:
            is_under_way = not each.is_settled and any(game.both_moved for game in each.games)
            if is_under_way and {who.id, user_id} <= set(each.players):
                raise Refusal("That would end your own game. Finish it first, or resign it.")
        await _remove(tx, found, user_id, who.id)


async def _remove(tx: Tx, found: TournamentDetails, user_id: int, by: int) -> None:
    """A bar cannot wait for its manager's own game to end, so that one is played on."""
    if user_id in found.entrants:
        tournaments.set_status(tx, found.tournament.id, user_id, "removed")
        missed.add(tx, found.tournament.guild_id, found.tournament.subject, [user_id])
    messages.show_soon(tx, found.tournament.subject)
    details.plan_pairing(tx, found.tournament.id)
    for game in found.games:
        is_own = by in game.players and game.both_moved
        if not game.result and user_id in game.players and not is_own:
            result = turns.win_for(game.side_of(user_id).other)
            await turns.finish(tx, game, result, turns.Ending.FORFEIT)


async def cancel(ctx: Context, who: Caller, tournament_id: int, *, for_good: bool = True) -> None:
    """A weekly one comes back next week, unless it is cancelled `for_good`."""
    async with ctx.db.write() as tx:
        found = await managed(tx, who, tournament_id)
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
    """This week's is still played."""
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


async def after_a_bar(tx: Tx, guild_id: int, user_id: int, *, barred_by: int | None) -> None:
    """They are put out of unfinished ones. Their titles pass on, or come back if it is lifted."""
    for each in await tournaments.entered_by(tx, guild_id, user_id):
        if barred_by and not each.is_over and (found := await details.load(tx, each.id)):
            await _remove(tx, found, user_id, barred_by)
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
