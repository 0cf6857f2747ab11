"""A new tournament, from what its organiser asks for."""

from dataclasses import dataclass, replace

from bot.chat import text
from bot.context import Caller, Context, Hook, Refusal, remember
from bot.games.rules import clocks, starting, variants, visibility
from bot.games.rules.variants import TimeControl
from bot.tournaments.rules import alerts, details, organising, weekly
from storage import messages, servers, tournaments, used
from storage.agenda import GRACE
from storage.messages import LiveMessage
from storage.servers import Server
from storage.times import MINUTE
from storage.tournaments import Format, Tournament
from storage.transaction import Tx

MAX_NAME, MAX_ROUNDS, MAX_DAYS = 60, 15, 31
MAX_ORGANISED = 3
CLOCK, SWISS_ROUNDS, LEAGUE_DAYS, KNOCKOUT_GAMES, QUALIFIERS = 5 * MINUTE, 3, 7, 2, 4

# A server was given its time zone. Listeners get its settings before and after.
zone_set = Hook[[Tx, Server, Server], None]()


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What an organiser asks for. None means the default."""

    name: str
    format: Format = "swiss"
    variant: str | None = None
    clock: int | None = None
    rounds: int | None = None
    games: int | None = None
    days: int | None = None
    starts_at: int | None = None
    repeats: bool = False
    # The zone in which the start was chosen. A manager's is kept for a server that has none.
    zone: str | None = None
    # A finished tournament, and how many of its best players are entered.
    after: int | None = None
    top: int | None = None


async def create(ctx: Context, who: Caller, terms: Terms) -> Tournament:
    async with ctx.db.write() as tx:
        tournament, qualified = await _planned(tx, who, terms)
        remember(tx, who)
        server = await servers.get(tx, who.guild_id)
        if terms.zone and who.is_manager and not server.timezone:
            zoned = replace(server, timezone=terms.zone)
            servers.save(tx, zoned)
            await zone_set(tx, server, zoned)
        tournament = await tournaments.add(tx, tournament)
        language = who.shared_language(server)
        messages.add(tx, LiveMessage.new(tournament.subject, who.place, language))
        messages.show_soon(tx, tournament.subject)
        if terms.starts_at:
            details.plan_pairing(tx, tournament.id, terms.starts_at)
        for user_id in qualified:
            tournaments.set_status(tx, tournament.id, user_id, "in")
        alerts.tell(tx, alerts.QUALIFIED, tournament, qualified, tx.now + GRACE)
        alerts.remind(tx, tournament, qualified)
        return tournament


async def preview(ctx: Context, who: Caller, terms: Terms) -> Tournament:
    """Return the tournament that `create` would make, or refuse as it would. Nothing is stored."""
    async with ctx.db.read() as tx:
        tournament, _qualified = await _planned(tx, who, terms)
    return tournament


async def may_organise(ctx: Context, who: Caller) -> bool:
    if who.guild_id == servers.NO_SERVER or who.in_conversation:
        return False
    async with ctx.db.read() as tx:
        try:
            await _check_organiser(tx, who)
        except Refusal:
            return False
    return True


async def finished(ctx: Context, who: Caller) -> list[Tournament]:
    """List the finished tournaments that a knockout of the caller's may follow."""
    async with ctx.db.read_long() as tx:
        found = await tournaments.finished(tx, who.guild_id)
        ids = [each.id for each in found if who.is_manager or each.organiser_id == who.id]
        seen = await visibility.tournaments_seen(tx, who, ids)
    return [each for each in found if each.id in seen]


async def _planned(tx: Tx, who: Caller, terms: Terms) -> tuple[Tournament, list[int]]:
    """Check the terms, and return the tournament with its defaults, and who qualifies for it."""
    await _check_organiser(tx, who)
    server = await servers.get(tx, who.guild_id)
    before = await _event_before(tx, who, terms)
    # A play-off is played as the event before it was, unless the organiser says otherwise.
    variant, control = variants.as_variant(server), TimeControl(CLOCK)
    if before:
        last = before.tournament
        variant = last.rules + variants.FAIR * last.fair
        control = TimeControl(last.clock, last.increment)
    if terms.clock:
        control = TimeControl.of(terms.clock)
    is_quick = clocks.is_quick(control.seconds)
    _check(terms, is_quick)
    if terms.repeats:
        weekly.check(server, who.place, terms.starts_at)
    going = await tournaments.unfinished(tx, who.guild_id)
    own_ids = await used.organiser_ids(tx, who.id)
    if sum(each.organiser_id in own_ids for each in going) >= MAX_ORGANISED:
        raise Refusal.counted(
            "You are running {n} tournament here, which is the limit. Cancel one first.",
            "You are running {n} tournaments here, which is the limit. Cancel one first.",
            MAX_ORGANISED,
        )
    rules, fair = variants.compose(terms.variant or variant)
    tournament = Tournament(
        guild_id=who.guild_id,
        name=terms.name,
        organiser_id=who.id,
        rules=rules,
        fair=fair,
        clock=control.seconds,
        increment=control.increment,
        format=terms.format,
        games=terms.games or (KNOCKOUT_GAMES if terms.format == "knockout" else 1),
        days=terms.days or (LEAGUE_DAYS if terms.format == "league" and is_quick else None),
        after_id=terms.after,
        rounds=terms.rounds or SWISS_ROUNDS,
        starts_at=terms.starts_at,
        weekly_zone=server.timezone if terms.repeats else None,
        weekly_from=terms.starts_at if terms.repeats else None,
    )
    return tournament, _qualifiers(before, terms.top or QUALIFIERS) if before else []


async def _check_organiser(tx: Tx, who: Caller) -> None:
    await starting.check_not_barred(tx, who)
    role_id = (await servers.get(tx, who.guild_id)).organiser_role_id
    if not (role_id is None or who.is_manager or role_id in who.role_ids):
        # Translators: {organisers} is "Managers only" or "Managers and @role".
        raise Refusal(
            "Who may create tournaments here: {organisers}. Ask one of them.",
            organisers=text.organisers(role_id),
        )


def _check(terms: Terms, is_quick: bool) -> None:
    """An option that would do nothing is refused, so that nobody counts on it."""
    if terms.rounds and terms.format != "swiss":
        raise Refusal(
            "In a league or a knockout, the rounds follow from the number of players. Leave "
            "`rounds` out."
        )
    if terms.format == "swiss" and (terms.games or 1) > 1:
        raise Refusal("A Swiss round is one game. Leave `games` out, or choose another `format`.")
    if terms.format == "league" and (terms.games or 1) > 2:
        raise Refusal("In a league each pair meets once or twice, so `games` is 1 or 2.")
    if terms.days and terms.format != "league" and not is_quick:
        raise Refusal(
            "With a clock this slow, a round lasts until its games end. Leave `days` out, or "
            "choose a clock of under an hour."
        )
    if terms.top and terms.after is None:
        raise Refusal("`top` needs `after`: the finished tournament whose best players qualify.")


async def _event_before(tx: Tx, who: Caller, terms: Terms) -> details.TournamentDetails | None:
    """Load the finished tournament that a play-off follows, if this is one."""
    if terms.after is None:
        return None
    if terms.format != "knockout" or terms.repeats:
        raise Refusal("`after` is for a knockout that is played once. Check `format` and `weekly`.")
    found = await details.load(tx, terms.after)
    may_see = await visibility.may_see_tournament(tx, who, terms.after)
    if not (found and may_see and found.tournament.finished_at):
        raise Refusal(
            "No tournament with that number has finished here. Pick `after` from the list."
        )
    # Or anyone could have all of a past tournament's players called.
    if not organising.may_manage(found, who):
        raise Refusal("Only that tournament's organiser or a server manager can enter its players.")
    return found


def _qualifiers(before: details.TournamentDetails, top: int) -> list[int]:
    """List the best players who did not leave. All who share the last place qualify."""
    best = [each.user_id for each in before.standings if 0 < each.rank <= top]
    best = [user_id for user_id in best if user_id > 0 and user_id in before.active]
    if len(best) < 2:
        raise Refusal("Fewer than two of its players qualify. Give a larger `top`.")
    return best
