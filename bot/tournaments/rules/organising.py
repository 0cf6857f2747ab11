"""What an organiser or a manager does with a tournament."""

from dataclasses import replace

from bot.chat import text
from bot.context import Caller, Context, Refusal, remember
from bot.games.rules import starting, turns, variants
from bot.games.rules.alerts import RESULT
from bot.games.rules.variants import TimeControl
from bot.tournaments.rules import alerts, details, entries, weekly
from bot.tournaments.rules.details import TournamentDetails
from storage import agenda, messages, missed, servers, tournaments
from storage.messages import LiveMessage
from storage.tournaments import State, Tournament
from storage.transaction import Tx

MAX_ROUNDS = 15
MAX_NAME = 60
MAX_ORGANISED = 3


async def create(
    ctx: Context,
    who: Caller,
    name: str,
    variant: str | None,
    clock: int,
    rounds: int,
    starts_at: int | None,
    repeats: bool = False,
) -> Tournament:
    async with ctx.db.write() as tx:
        await starting.check_not_barred(tx, who)
        server = await servers.get(tx, who.guild_id)
        role_id = server.organiser_role_id
        if not (role_id is None or who.is_manager or role_id in who.role_ids):
            raise Refusal(
                "Who may create tournaments here: {organisers}. Ask one of them.",
                organisers=text.organisers(role_id),
            )
        if repeats:
            weekly.check(server, who.place, starts_at)
        going = await tournaments.unfinished(tx, who.guild_id)
        if sum(each.organiser_id == who.id for each in going) >= MAX_ORGANISED:
            raise Refusal(
                "You are running {limit} tournaments here, which is the limit. Cancel one first.",
                limit=MAX_ORGANISED,
            )
        remember(tx, who)
        rules, fair = variants.compose(variant or variants.as_variant(server))
        control = TimeControl.of(clock)
        tournament = Tournament(
            guild_id=who.guild_id,
            name=name,
            organiser_id=who.id,
            rules=rules,
            fair=fair,
            clock=control.seconds,
            increment=control.increment,
            rounds=rounds,
            starts_at=starts_at,
            weekly_zone=server.timezone if repeats else None,
            weekly_from=starts_at if repeats else None,
        )
        tournament = await tournaments.add(tx, tournament)
        language = who.shared_language(server)
        messages.add(tx, LiveMessage.new(tournament.subject, who.place, language))
        messages.show_soon(tx, tournament.subject)
        if starts_at:
            details.plan_pairing(tx, tournament.id, starts_at)
        return tournament


async def start(ctx: Context, who: Caller, tournament_id: int) -> None:
    async with ctx.db.write() as tx:
        found = await _managed(tx, who, tournament_id)
        if found.tournament.state != "open":
            raise Refusal("This tournament has started already.")
        if len(found.active) < entries.MIN_PLAYERS:
            raise Refusal(
                "A tournament needs at least {limit} players. Wait for more to join.",
                limit=entries.MIN_PLAYERS,
            )
        started = replace(found.tournament, state="running")
        tournaments.save(tx, found.tournament, started)
        details.plan_pairing(tx, tournament_id)
        messages.show(tx, started.subject)


async def remove(ctx: Context, who: Caller, tournament_id: int, user_id: int) -> None:
    """They forfeit the game that they are in, and cannot join again."""
    async with ctx.db.write() as tx:
        found = await _managed(tx, who, tournament_id)
        # Or an organiser who is losing could end the game unrated, or even win it.
        for game in found.games:
            if not game.result and game.both_moved and {who.id, user_id} <= set(game.players):
                raise Refusal("That would end your own game. Finish it first, or resign it.")
        await remove_entrant(tx, found, user_id)


async def remove_entrant(tx: Tx, found: TournamentDetails, user_id: int) -> None:
    if user_id in found.entrants:
        tournaments.set_status(tx, found.tournament.id, user_id, "removed")
        missed.add(tx, found.tournament.guild_id, found.tournament.subject, [user_id])
    messages.show_soon(tx, found.tournament.subject)
    for game in found.games:
        if not game.result and user_id in game.players:
            result = turns.win_for(game.side_of(user_id).other)
            await turns.finish(tx, game, result, turns.Ending.FORFEIT)


async def cancel(ctx: Context, who: Caller, tournament_id: int, *, for_good: bool = True) -> None:
    """A weekly one comes back next week, unless it is cancelled `for_good`."""
    async with ctx.db.write() as tx:
        found = await _managed(tx, who, tournament_id)
        ended = await call_off(tx, found, "cancelled", for_good=for_good)
        messages.show_soon(tx, ended.subject)
        told = dict.fromkeys([*found.active, ended.organiser_id])
        alerts.tell(tx, alerts.CALLED_OFF, ended, (each for each in told if each != who.id))
        # That one message does for the games that were called off, too.
        for game in found.games:
            if not game.result and not game.both_moved:
                agenda.drop(tx, game.subject, RESULT)
        await weekly.open_next(tx, ended, found.message)


async def stop_repeating(ctx: Context, who: Caller, tournament_id: int) -> None:
    """This week's is still played."""
    async with ctx.db.write() as tx:
        old = (await _managed(tx, who, tournament_id)).tournament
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


def may_manage(found: TournamentDetails, who: Caller) -> bool:
    is_organiser = who.id == found.tournament.organiser_id and not found.is_organiser_barred
    return is_organiser or who.is_manager


def check_manages(found: TournamentDetails, who: Caller) -> TournamentDetails:
    if not may_manage(found, who):
        is_barred = who.id == found.tournament.organiser_id
        raise (
            starting.barred()
            if is_barred
            else Refusal("Only the organiser or a server manager can do that.")
        )
    return found


async def _managed(tx: Tx, who: Caller, tournament_id: int) -> TournamentDetails:
    return check_manages(await entries.unfinished(tx, who, tournament_id), who)
