"""What an organiser or a manager does with a tournament."""

from dataclasses import replace

from bot.services.club import access
from bot.services.context import Context, Visitor, remember
from bot.services.errors import Reason, Refusal
from bot.services.games import starting, turns
from bot.services.tournaments import entries, news, progress, weekly
from bot.services.tournaments.details import TournamentDetails
from storage import agenda, notices, postings, servers, tournaments
from storage.agenda import Due, Task
from storage.postings import Posting
from storage.tournaments import State, Tournament
from storage.transaction import Tx

MAX_ROUNDS = 15
MAX_NAME = 60
MAX_ORGANISED = 3


async def create(
    ctx: Context,
    who: Visitor,
    name: str,
    variant: str | None,
    clock: int,
    rounds: int,
    starts_at: int | None,
    repeats: bool = False,
) -> Tournament:
    async with ctx.db.write() as tx:
        await access.check_may_organise(tx, who)
        server = await servers.get(tx, who.guild_id)
        if repeats:
            weekly.check(server, who.home, starts_at)
        going = await tournaments.unfinished(tx, who.guild_id)
        if sum(each.organiser_id == who.id for each in going) >= MAX_ORGANISED:
            raise Refusal(Reason.TOO_MANY_TOURNAMENTS, limit=MAX_ORGANISED)
        await remember(tx, who)
        rules, fair = starting.compose(variant or starting.as_variant(server))
        pace = starting.Pace.of(clock)
        tournament = Tournament(
            guild_id=who.guild_id,
            name=name,
            organiser_id=who.id,
            rules=rules,
            fair=fair,
            clock=pace.seconds,
            increment=pace.increment,
            rounds=rounds,
            starts_at=starts_at,
            weekly_zone=server.timezone if repeats else None,
            weekly_from=starts_at if repeats else None,
        )
        tournament = await tournaments.add(tx, tournament)
        language = starting.shared_language(server, who)
        await postings.add(tx, Posting.new(tournament.subject, who.home, language))
        await entries.changed(tx, tournament, ctx.now())
        if starts_at:
            await agenda.put(tx, Due(Task.PAIR, tournament.subject, starts_at))
        return tournament


async def start(ctx: Context, who: Visitor, tournament_id: int) -> None:
    async with ctx.db.write() as tx:
        found = await _managed(tx, who, tournament_id)
        if found.tournament.state != "open":
            raise Refusal(Reason.ALREADY_STARTED)
        if len(found.active) < entries.MIN_PLAYERS:
            raise Refusal(Reason.TOO_FEW_PLAYERS, limit=entries.MIN_PLAYERS)
        started = replace(found.tournament, state="running")
        await tournaments.save(tx, found.tournament, started)
        await progress.moved_on(tx, tournament_id, ctx.now())


async def remove(ctx: Context, who: Visitor, tournament_id: int, user_id: int) -> None:
    """They forfeit the game that they are in, and cannot join again."""
    async with ctx.db.write() as tx:
        found = await _managed(tx, who, tournament_id)
        # Or an organiser who is losing could end the game unrated, or even win it.
        for row in found.games:
            if not row.result and row.both_moved and {who.id, user_id} <= set(row.players):
                raise Refusal(Reason.OWN_GAME_FIRST)
        await put_out(tx, found, user_id, ctx.now())


async def put_out(tx: Tx, found: TournamentDetails, user_id: int, now: int) -> None:
    if user_id in found.entrants:
        await tournaments.set_status(tx, found.tournament.id, user_id, "removed")
        await notices.add(tx, found.tournament.guild_id, found.tournament.subject, [user_id])
    await entries.changed(tx, found.tournament, now)
    for row in found.games:
        if not row.result and user_id in row.players:
            result = turns.win_for(row.side_of(user_id).other)
            await turns.finish(tx, row, result, turns.Ending.FORFEIT, now)


async def cancel(ctx: Context, who: Visitor, tournament_id: int, *, for_good: bool = True) -> None:
    """A weekly one comes back next week, unless it is cancelled `for_good`."""
    async with ctx.db.write() as tx:
        now, found = ctx.now(), await _managed(tx, who, tournament_id)
        ended = await call_off(tx, found, "cancelled", now, for_good=for_good)
        await entries.changed(tx, ended, now)
        told = dict.fromkeys([*found.active, ended.organiser_id])
        await news.tell(tx, Task.CALLED_OFF, ended, (each for each in told if each != who.id), now)
        # That one message does for the games that were called off, too.
        for row in found.games:
            if not row.result and not row.both_moved:
                await agenda.drop(tx, row.subject, [Task.RESULT])
        await weekly.open_next(tx, ended, found.posting, now)


async def stop_repeating(ctx: Context, who: Visitor, tournament_id: int) -> None:
    """This week's is still played."""
    async with ctx.db.write() as tx:
        old = (await _managed(tx, who, tournament_id)).tournament
        await tournaments.save(tx, old, replace(old, weekly_zone=None))
        await entries.changed(tx, old, ctx.now())


async def call_off(
    tx: Tx, found: TournamentDetails, state: State, now: int, *, for_good: bool = True
) -> Tournament:
    """Games that are under way go on as ordinary games. The rest are called off."""
    old = found.tournament
    ended = replace(old, state=state, weekly_zone=None if for_good else old.weekly_zone)
    await tournaments.save(tx, old, ended)
    await progress.touch_up(tx, ended, now)
    for row in found.games:
        if not row.result and not row.both_moved:
            await turns.finish(tx, row, "aborted", turns.Ending.CALLED_OFF, now)
    return ended


def may_manage(found: TournamentDetails, who: Visitor) -> bool:
    is_organiser = who.id == found.tournament.organiser_id and not found.is_organiser_barred
    return is_organiser or who.is_manager


def check_manages(found: TournamentDetails, who: Visitor) -> TournamentDetails:
    if not may_manage(found, who):
        is_barred = who.id == found.tournament.organiser_id
        raise Refusal(Reason.BARRED if is_barred else Reason.ORGANISER_ONLY)
    return found


async def _managed(tx: Tx, who: Visitor, tournament_id: int) -> TournamentDetails:
    return check_manages(await entries.unfinished(tx, who, tournament_id), who)
