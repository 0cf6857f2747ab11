"""Tournaments as people meet them: creating, joining, leaving and managing one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.services import ratings, starting, swiss, turns
from bot.services.context import Context, Visitor
from bot.services.errors import Refusal, Why
from engine import Side
from storage import games, people, servers, tournaments
from storage.models import EntrantStatus, GameRow, Tournament
from storage.transaction import Tx

MIN_PLAYERS, MAX_PLAYERS = 3, 128
MAX_ROUNDS = 15
MAX_NAME = 60
MAX_ORGANISED = 3


@dataclass(frozen=True, slots=True)
class Event:
    """A tournament with all that has happened in it."""

    tournament: Tournament
    entrants: Mapping[int, EntrantStatus]
    games: list[GameRow]
    byes: Mapping[int, int]
    names: Mapping[int, str]

    @property
    def active(self) -> list[int]:
        return [user_id for user_id, status in self.entrants.items() if status == "in"]

    @property
    def meetings(self) -> list[swiss.Meeting]:
        return [swiss.Meeting(*row.players, _points(row)) for row in self.games]

    @property
    def standings(self) -> list[swiss.Standing]:
        """Of those who are in, or have played. Whoever was removed is not ranked."""
        played = {*self.byes.values(), *(player for row in self.games for player in row.players)}
        ranked = [
            user_id
            for user_id, status in self.entrants.items()
            if status == "in" or (status != "removed" and user_id in played)
        ]
        return swiss.standings(ranked, self.meetings, list(self.byes.values()))


async def create(
    ctx: Context,
    who: Visitor,
    name: str,
    variant: str | None,
    clock: int,
    rounds: int,
    starts_at: int | None,
) -> Tournament:
    async with ctx.db.write() as tx:
        server = await servers.get(tx, who.guild_id)
        unfinished = await tournaments.unfinished(tx, who.guild_id)
        if sum(each.organiser_id == who.id for each in unfinished) >= MAX_ORGANISED:
            raise Refusal(Why.TOO_MANY_TOURNAMENTS, limit=MAX_ORGANISED)
        await people.remember(tx, who.guild_id, who.id, who.name)
        tournament = Tournament(
            guild_id=who.guild_id,
            channel_id=who.channel_id,
            language=starting.shared_language(server, who),
            name=name,
            organiser_id=who.id,
            rules=starting.compose_rules(variant or server.rules),
            clock=clock,
            rounds=rounds,
            step_at=starts_at,
            redraw_at=ctx.now() + turns.GRACE,
        )
        return await tournaments.add(tx, tournament)


async def current(ctx: Context, who: Visitor) -> Tournament:
    """The latest tournament: unfinished, the visitor's own and in this channel before others."""
    async with ctx.db.read() as tx:
        found = await tournaments.unfinished(tx, who.guild_id)
        found = found or await tournaments.latest(tx, who.guild_id)
        if not found:
            raise Refusal(Why.NO_TOURNAMENT)
        entered = {each.id for each in found if who.id in await tournaments.entrants(tx, each.id)}
    return max(
        found,
        key=lambda t: (
            t.id in entered or t.organiser_id == who.id,
            t.channel_id == who.channel_id,
            t.id,
        ),
    )


async def load(ctx: Context, tournament_id: int) -> Event | None:
    async with ctx.db.read() as tx:
        return await event(tx, tournament_id)


async def watch(ctx: Context, who: Visitor, tournament_id: int) -> Event:
    async with ctx.db.read() as tx:
        return await _visible(tx, who, tournament_id)


async def join(ctx: Context, who: Visitor, tournament_id: int) -> Event:
    """A late joiner is paired from the next round on."""
    async with ctx.db.write() as tx:
        found = await _unfinished(tx, who, tournament_id)
        status, tournament = found.entrants.get(who.id), found.tournament
        if status in ("in", "removed"):
            raise Refusal(Why.ALREADY_ENTERED if status == "in" else Why.REMOVED)
        if tournament.round == tournament.rounds:
            raise Refusal(Why.LAST_ROUND)
        if len(found.active) >= MAX_PLAYERS:
            raise Refusal(Why.TOURNAMENT_FULL, limit=MAX_PLAYERS)
        await people.remember(tx, who.guild_id, who.id, who.name)
        await tournaments.set_status(tx, tournament_id, who.id, "in")
        await _changed(tx, tournament, ctx.now())
        return found


async def leave(ctx: Context, who: Visitor, tournament_id: int) -> None:
    """A game that has begun is still to be played or resigned."""
    async with ctx.db.write() as tx:
        found = await _unfinished(tx, who, tournament_id)
        if who.id not in found.active:
            raise Refusal(Why.NOT_ENTERED)
        await tournaments.set_status(tx, tournament_id, who.id, "left")
        await _changed(tx, found.tournament, ctx.now())


async def start(ctx: Context, who: Visitor, tournament_id: int) -> None:
    async with ctx.db.write() as tx:
        found = check_organiser(await _unfinished(tx, who, tournament_id), who)
        if found.tournament.state != "open":
            raise Refusal(Why.ALREADY_STARTED)
        if len(found.active) < MIN_PLAYERS:
            raise Refusal(Why.TOO_FEW_PLAYERS, limit=MIN_PLAYERS)
        started = replace(found.tournament, state="running", step_at=ctx.now())
        await tournaments.save(tx, found.tournament, started)


async def remove(ctx: Context, who: Visitor, tournament_id: int, user_id: int) -> None:
    """They forfeit the game that they are in, and cannot join again."""
    async with ctx.db.write() as tx:
        now, found = ctx.now(), check_organiser(await _unfinished(tx, who, tournament_id), who)
        if user_id in found.entrants:
            await tournaments.set_status(tx, tournament_id, user_id, "removed")
        await _changed(tx, found.tournament, now)
        for row in found.games:
            if not row.result and user_id in row.players:
                result = turns.win_for(row.side_of(user_id).other)
                await turns.rule(tx, row, result, turns.Reason.FORFEIT, now)


async def cancel(ctx: Context, who: Visitor, tournament_id: int) -> None:
    """Games that are under way go on as ordinary games. The rest are called off."""
    async with ctx.db.write() as tx:
        now, found = ctx.now(), check_organiser(await _unfinished(tx, who, tournament_id), who)
        cancelled = replace(found.tournament, state="cancelled", step_at=None)
        await _changed(tx, await tournaments.save(tx, found.tournament, cancelled), now)
        for row in found.games:
            if not row.result and not turns.both_moved(row):
                ended = await turns.rule(tx, row, "aborted", turns.Reason.CALLED_OFF, now)
                if row.message_id is None:
                    await games.save(tx, ended, replace(ended, redraw_at=None))


def check_organiser(found: Event, who: Visitor) -> Event:
    if who.id != found.tournament.organiser_id and not who.is_manager:
        raise Refusal(Why.ORGANISER_ONLY)
    return found


async def due(ctx: Context, timer: Literal["step_at", "redraw_at"], limit: int) -> list[int]:
    async with ctx.db.glance() as tx:
        return await tournaments.due(tx, timer, ctx.now(), limit)


async def event(tx: Tx, tournament_id: int) -> Event | None:
    tournament = await tournaments.get(tx, tournament_id)
    if tournament is None:
        return None
    entrants = await tournaments.entrants(tx, tournament_id)
    return Event(
        tournament,
        entrants,
        await tournaments.games(tx, tournament_id),
        await tournaments.byes(tx, tournament_id),
        await people.names(tx, tournament.guild_id, [*entrants, tournament.organiser_id]),
    )


async def _visible(tx: Tx, who: Visitor, tournament_id: int) -> Event:
    found = await event(tx, tournament_id)
    if found is None or found.tournament.guild_id != who.guild_id:
        raise Refusal(Why.NO_TOURNAMENT)
    return found


async def _unfinished(tx: Tx, who: Visitor, tournament_id: int) -> Event:
    found = await _visible(tx, who, tournament_id)
    if found.tournament.is_over:
        raise Refusal(Why.TOURNAMENT_OVER)
    return found


async def _changed(tx: Tx, tournament: Tournament, now: int) -> None:
    await tournaments.save(tx, tournament, replace(tournament, redraw_at=now + turns.GRACE))


def _points(row: GameRow) -> tuple[float, float]:
    if row.result is None or row.voided:
        return 0, 0
    return ratings.score(row, Side.SOUTH), ratings.score(row, Side.NORTH)
