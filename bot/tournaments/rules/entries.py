"""Tournaments as entrants meet them: finding, joining and leaving one."""

from bot.context import Caller, Context, Refusal, check_not_lost, remember
from bot.games.rules import starting, visibility
from bot.tournaments.rules import alerts, fairness
from bot.tournaments.rules.details import TournamentDetails, load, plan_pairing
from storage import messages, tournaments, used
from storage.tournaments import Tournament
from storage.transaction import Tx


async def current(ctx: Context, who: Caller) -> Tournament:
    """Pick the latest tournament that they may see, preferring unfinished, their own, and here."""
    async with ctx.db.read() as tx:
        every = await tournaments.of_server(tx, who.guild_id)
        seen = await visibility.tournaments_seen(tx, who, [each.id for each in every])
        every = [each for each in every if each.id in seen]
        found = [each for each in every if not each.is_over] or every[:1]
        if not found:
            raise _none_here()
        entered = {each.id for each in found if who.id in await tournaments.entrants(tx, each.id)}
        boards = await messages.by_id(tx, "tournament", [each.id for each in found])
    return max(
        found,
        key=lambda t: (
            t.id in entered or t.organiser_id == who.id,
            boards[t.id].channel_id == who.place.channel_id,
            t.id,
        ),
    )


async def details(ctx: Context, who: Caller, tournament_id: int) -> TournamentDetails:
    async with ctx.db.read() as tx:
        return await visible(tx, who, tournament_id)


async def join(ctx: Context, who: Caller, tournament_id: int) -> TournamentDetails:
    """A late joiner is paired from the next round on. Only Swiss has room for a new one."""
    async with ctx.db.write() as tx:
        found = await unfinished(tx, who, tournament_id)
        await starting.check_not_barred(tx, who)
        status, tournament = found.entrants.get(who.id), found.tournament
        if status in ("in", "removed"):
            raise (
                Refusal("You are in this tournament already.")
                if status == "in"
                else Refusal("The organiser removed you from this tournament.")
            )
        if await used.had_entry(tx, who.id, tournament_id):
            raise Refusal(
                "You were in this tournament before you erased your data. Join the next one."
            )
        is_closed = tournament.round and tournament.format != "swiss" and who.id not in found.seeds
        if is_closed or (tournament.round and tournament.format == "knockout"):
            raise Refusal("The pairings have been drawn, so it is too late to join.")
        if not tournament.may_be_joined:
            raise Refusal("The last round has begun, so it is too late to join.")
        if tournament.after_id and status is None:
            raise Refusal("This knockout is only for those who qualified for it.")
        may_referee = who.is_manager or who.id == tournament.organiser_id
        if may_referee and fairness.gains_by_joining(found, who.id):
            raise Refusal(
                "A player has been removed or a result set here, so those who run this tournament "
                "cannot join it now. Join the next one."
            )
        if len(found.active) >= found.format.most:
            raise Refusal.counted(
                "This tournament is full: it has {n} player.",
                "This tournament is full: it has {n} players.",
                found.format.most,
            )
        remember(tx, who)
        tournaments.set_status(tx, tournament_id, who.id, "in")
        alerts.remind(tx, tournament, [who.id])
        messages.show_soon(tx, tournament.subject)
        return found


async def leave(ctx: Context, who: Caller, tournament_id: int, *, sure: bool) -> Tournament:
    """Where there is no way back, only if `sure`. A game that has begun is still to be played."""
    async with ctx.db.write() as tx:
        found = await unfinished(tx, who, tournament_id)
        if who.id not in found.active:
            raise Refusal("You are not in this tournament. Press Join to enter.")
        if found.is_knocked_out(who.id):
            raise Refusal("You have been knocked out, so you have no more games to play.")
        if sure or found.tournament.may_be_joined:
            tournaments.set_status(tx, tournament_id, who.id, "left")
            plan_pairing(tx, tournament_id)
            messages.show_soon(tx, found.tournament.subject)
        return found.tournament


async def visible(tx: Tx, who: Caller, tournament_id: int) -> TournamentDetails:
    """Load a tournament. One that they may not see is refused just like one that does not exist."""
    may_see = await visibility.may_see_tournament(tx, who, tournament_id)
    if may_see and (tournament := await load(tx, tournament_id)):
        return tournament
    await check_not_lost(tx, "tournaments", tournament_id)
    raise _none_here()


async def unfinished(tx: Tx, who: Caller, tournament_id: int) -> TournamentDetails:
    found = await visible(tx, who, tournament_id)
    if found.tournament.is_over:
        raise Refusal("This tournament is over.")
    return found


def _none_here() -> Refusal:
    return Refusal("No tournament is going on here. Create one with `/tournament` and a `name`.")
