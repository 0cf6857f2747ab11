"""Tournaments as entrants meet them: finding, joining and leaving one."""

from bot.services.club import access
from bot.services.context import Context, Visitor, remember
from bot.services.errors import Reason, Refusal
from bot.services.tournaments import details, news
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, postings, tournaments
from storage.agenda import GRACE, Due, Task
from storage.tournaments import Tournament
from storage.transaction import Tx

MIN_PLAYERS, MAX_PLAYERS = 3, 128


async def current(ctx: Context, who: Visitor) -> Tournament:
    """The latest tournament: unfinished, the visitor's own and in this channel before others."""
    async with ctx.db.read() as tx:
        found = await tournaments.unfinished(tx, who.guild_id)
        found = found or await tournaments.latest(tx, who.guild_id)
        if not found:
            raise Refusal(Reason.NO_TOURNAMENT)
        entered = {each.id for each in found if who.id in await tournaments.entrants(tx, each.id)}
        homes = await postings.by_id(tx, "tournament", [each.id for each in found])
    return max(
        found,
        key=lambda t: (
            t.id in entered or t.organiser_id == who.id,
            homes[t.id].channel_id == who.home.channel_id,
            t.id,
        ),
    )


async def watch(ctx: Context, who: Visitor, tournament_id: int) -> TournamentDetails:
    async with ctx.db.read() as tx:
        return await _visible(tx, who, tournament_id)


async def join(ctx: Context, who: Visitor, tournament_id: int) -> TournamentDetails:
    """A late joiner is paired from the next round on."""
    async with ctx.db.write() as tx:
        found = await unfinished(tx, who, tournament_id)
        await access.check_not_barred(tx, who)
        status, tournament = found.entrants.get(who.id), found.tournament
        if status in ("in", "removed"):
            raise Refusal(Reason.ALREADY_ENTERED if status == "in" else Reason.REMOVED)
        if not tournament.may_be_joined:
            raise Refusal(Reason.LAST_ROUND)
        if len(found.active) >= MAX_PLAYERS:
            raise Refusal(Reason.TOURNAMENT_FULL, limit=MAX_PLAYERS)
        await remember(tx, who)
        await tournaments.set_status(tx, tournament_id, who.id, "in")
        await news.remind(tx, tournament, [who.id], ctx.now())
        await changed(tx, tournament, ctx.now())
        return found


async def leave(ctx: Context, who: Visitor, tournament_id: int, *, sure: bool) -> Tournament:
    """Where there is no way back, only if `sure`. A game that has begun is still to be played."""
    async with ctx.db.write() as tx:
        found = await unfinished(tx, who, tournament_id)
        if who.id not in found.active:
            raise Refusal(Reason.NOT_ENTERED)
        if sure or found.tournament.may_be_joined:
            await tournaments.set_status(tx, tournament_id, who.id, "left")
            await changed(tx, found.tournament, ctx.now())
        return found.tournament


async def _visible(tx: Tx, who: Visitor, tournament_id: int) -> TournamentDetails:
    found = await details.load(tx, tournament_id)
    if found is None or found.tournament.guild_id != who.guild_id:
        raise Refusal(Reason.NO_TOURNAMENT)
    return found


async def unfinished(tx: Tx, who: Visitor, tournament_id: int) -> TournamentDetails:
    found = await _visible(tx, who, tournament_id)
    if found.tournament.is_over:
        raise Refusal(Reason.TOURNAMENT_OVER)
    return found


async def changed(tx: Tx, tournament: Tournament, now: int) -> None:
    await agenda.put(tx, Due(Task.SHOW, tournament.subject, now + GRACE))
