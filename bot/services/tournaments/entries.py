"""Tournaments as people meet them: creating, joining, leaving and managing one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.services.club import access
from bot.services.context import Context, Visitor, remember
from bot.services.errors import Reason, Refusal
from bot.services.games import starting, turns
from bot.services.rankings import ratings
from bot.services.tournaments import progress, swiss, weekly
from engine import Side
from storage import agenda, notices, people, postings, servers, tournaments
from storage.agenda import GRACE, Due, Task
from storage.games import StoredGame
from storage.postings import Posting
from storage.times import MINUTE
from storage.tournaments import EntrantStatus, State, Tournament
from storage.transaction import Tx

MIN_PLAYERS, MAX_PLAYERS = 3, 128
MAX_ROUNDS = 15
MAX_NAME = 60
MAX_ORGANISED = 3
REMIND_BEFORE = 15 * MINUTE


@dataclass(frozen=True, slots=True)
class TournamentDetails:
    """A tournament with all that has happened in it."""

    tournament: Tournament
    posting: Posting
    entrants: Mapping[int, EntrantStatus]
    games: list[StoredGame]
    byes: Mapping[int, int]
    names: Mapping[int, str]
    # Where each running game is shown, by its id.
    boards: Mapping[int, Posting] = field(default_factory=dict)

    @property
    def active(self) -> list[int]:
        return [user_id for user_id, status in self.entrants.items() if status == "in"]

    @property
    def bye(self) -> int | None:
        return None if self.tournament.is_over else self.byes.get(self.tournament.round)

    @property
    def meetings(self) -> list[swiss.Meeting]:
        return [swiss.Meeting(*row.players, _points(row)) for row in self.games]

    @property
    def standings(self) -> list[swiss.Standing]:
        """Those who can win, and then, with rank 0, others who were paired and not removed."""
        paired = {*self.byes.values(), *(player for row in self.games for player in row.players)}
        ranked = self.active
        if self.tournament.state == "finished":
            counted = [row for row in self.games if not row.voided]
            moved = {player for row in counted for player in row.players if row.has_moved(player)}
            ranked = [user_id for user_id in ranked if user_id in moved]
        others = [
            user_id
            for user_id, status in self.entrants.items()
            if user_id in paired and user_id not in ranked and status != "removed"
        ]
        results = (self.meetings, list(self.byes.values()))
        unranked = [replace(each, rank=0) for each in swiss.standings(others, *results)]
        return swiss.standings(ranked, *results) + unranked

    @property
    def winners(self) -> list[swiss.Standing]:
        if self.tournament.state != "finished":
            return []
        return [each for each in self.standings if each.rank == 1 and each.points]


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
        await access.check_organiser(tx, who)
        server = await servers.get(tx, who.guild_id)
        if repeats:
            weekly.check(server, who.home, starts_at)
        unfinished = await tournaments.unfinished(tx, who.guild_id)
        if sum(each.organiser_id == who.id for each in unfinished) >= MAX_ORGANISED:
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
        await _changed(tx, tournament, ctx.now())
        if starts_at:
            await agenda.put(tx, Due(Task.PAIR, tournament.subject, starts_at))
        return tournament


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
        found = await _unfinished(tx, who, tournament_id)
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
        await remind(tx, tournament, [who.id], ctx.now())
        await _changed(tx, tournament, ctx.now())
        return found


async def leave(ctx: Context, who: Visitor, tournament_id: int, *, sure: bool) -> Tournament:
    """Where there is no way back, only if `sure`. A game that has begun is still to be played."""
    async with ctx.db.write() as tx:
        found = await _unfinished(tx, who, tournament_id)
        if who.id not in found.active:
            raise Refusal(Reason.NOT_ENTERED)
        if sure or found.tournament.may_be_joined:
            await tournaments.set_status(tx, tournament_id, who.id, "left")
            await _changed(tx, found.tournament, ctx.now())
        return found.tournament


async def start(ctx: Context, who: Visitor, tournament_id: int) -> None:
    async with ctx.db.write() as tx:
        found = check_organiser(await _unfinished(tx, who, tournament_id), who)
        if found.tournament.state != "open":
            raise Refusal(Reason.ALREADY_STARTED)
        if len(found.active) < MIN_PLAYERS:
            raise Refusal(Reason.TOO_FEW_PLAYERS, limit=MIN_PLAYERS)
        started = replace(found.tournament, state="running")
        await tournaments.save(tx, found.tournament, started)
        await turns.tournament_moved_on(tx, tournament_id, ctx.now())


async def remove(ctx: Context, who: Visitor, tournament_id: int, user_id: int) -> None:
    """They forfeit the game that they are in, and cannot join again."""
    async with ctx.db.write() as tx:
        found = check_organiser(await _unfinished(tx, who, tournament_id), who)
        # Or an organiser who is losing could end the game unrated, or even win it.
        for row in found.games:
            if not row.result and row.both_moved and {who.id, user_id} <= set(row.players):
                raise Refusal(Reason.OWN_GAME_FIRST)
        await put_out(tx, found, user_id, ctx.now())


async def put_out(tx: Tx, found: TournamentDetails, user_id: int, now: int) -> None:
    if user_id in found.entrants:
        await tournaments.set_status(tx, found.tournament.id, user_id, "removed")
        await notices.add(tx, found.tournament.guild_id, found.tournament.subject, [user_id])
    await _changed(tx, found.tournament, now)
    for row in found.games:
        if not row.result and user_id in row.players:
            result = turns.win_for(row.side_of(user_id).other)
            await turns.finish(tx, row, result, turns.Ending.FORFEIT, now)


async def cancel(ctx: Context, who: Visitor, tournament_id: int, *, for_good: bool = True) -> None:
    """A weekly one comes back next week, unless it is cancelled `for_good`."""
    async with ctx.db.write() as tx:
        now, found = ctx.now(), check_organiser(await _unfinished(tx, who, tournament_id), who)
        ended = await call_off(tx, found, "cancelled", now, for_good=for_good)
        await _changed(tx, ended, now)
        told = dict.fromkeys([*found.active, ended.organiser_id])
        await tell(tx, Task.CALLED_OFF, ended, (each for each in told if each != who.id), now)
        # That one message does for the games that were called off, too.
        for row in found.games:
            if not row.result and not row.both_moved:
                await agenda.drop(tx, row.subject, [Task.RESULT])
        await weekly.open_next(tx, ended, found.posting, now)


async def stop_repeating(ctx: Context, who: Visitor, tournament_id: int) -> None:
    """This week's is still played."""
    async with ctx.db.write() as tx:
        old = check_organiser(await _unfinished(tx, who, tournament_id), who).tournament
        await tournaments.save(tx, old, replace(old, weekly_zone=None))
        await _changed(tx, old, ctx.now())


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


async def tell(tx: Tx, task: Task, about: Tournament, user_ids: Iterable[int], at: int) -> None:
    await agenda.put(tx, *(Due(task, about.subject, at, each) for each in user_ids if each > 0))


async def remind(tx: Tx, tournament: Tournament, user_ids: Iterable[int], now: int) -> bool:
    """Plan a reminder, and say so, unless the start is too near for one."""
    at = (tournament.starts_at or 0) - REMIND_BEFORE
    if is_ahead := tournament.state == "open" and at > now:
        await tell(tx, Task.REMIND, tournament, user_ids, at)
    return is_ahead


def may_manage(tournament: Tournament, who: Visitor) -> bool:
    return who.id == tournament.organiser_id or who.is_manager


def check_organiser(found: TournamentDetails, who: Visitor) -> TournamentDetails:
    if not may_manage(found.tournament, who):
        raise Refusal(Reason.ORGANISER_ONLY)
    return found


async def load(tx: Tx, tournament_id: int) -> TournamentDetails | None:
    tournament = await tournaments.get(tx, tournament_id)
    if tournament is None:
        return None
    entrants = await tournaments.entrants(tx, tournament_id)
    games = await tournaments.games(tx, tournament_id)
    return TournamentDetails(
        tournament,
        await postings.of(tx, tournament.subject),
        entrants,
        games,
        await tournaments.byes(tx, tournament_id),
        await people.names(tx, tournament.guild_id, [*entrants, tournament.organiser_id]),
        await postings.by_id(tx, "game", [row.id for row in games if not row.result]),
    )


async def _visible(tx: Tx, who: Visitor, tournament_id: int) -> TournamentDetails:
    found = await load(tx, tournament_id)
    if found is None or found.tournament.guild_id != who.guild_id:
        raise Refusal(Reason.NO_TOURNAMENT)
    return found


async def _unfinished(tx: Tx, who: Visitor, tournament_id: int) -> TournamentDetails:
    found = await _visible(tx, who, tournament_id)
    if found.tournament.is_over:
        raise Refusal(Reason.TOURNAMENT_OVER)
    return found


async def _changed(tx: Tx, tournament: Tournament, now: int) -> None:
    await agenda.put(tx, Due(Task.SHOW, tournament.subject, now + GRACE))


def _points(row: StoredGame) -> tuple[float, float]:
    if row.result is None or row.voided:
        return 0, 0
    return ratings.score(row, Side.SOUTH), ratings.score(row, Side.NORTH)
