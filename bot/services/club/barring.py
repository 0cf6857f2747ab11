"""A manager bars a player from the server's challenges, tournaments and leaderboards."""

from dataclasses import dataclass, replace

from bot.services.context import Context
from bot.services.games import challenges
from bot.services.tournaments import details, organising
from storage import agenda, bars, tournaments
from storage import challenges as stored_challenges
from storage.agenda import Due, Task
from storage.bars import Bar
from storage.postings import Subject
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Case:
    user_id: int
    bar: Bar | None
    rated_games: int


async def case(ctx: Context, guild_id: int, user_id: int) -> Case:
    async with ctx.db.read_long() as tx:
        games = await bars.count_rated_games(tx, guild_id, user_id)
        return Case(user_id, await bars.get(tx, guild_id, user_id), games)


async def of_server(ctx: Context, guild_id: int) -> list[Bar]:
    async with ctx.db.read_once() as tx:
        return await bars.of_server(tx, guild_id)


async def bar(ctx: Context, guild_id: int, user_id: int, *, void: bool) -> None:
    """Their games are voided afterwards, a few at a time, so that other play goes on."""
    async with ctx.db.write() as tx:
        now, server = ctx.now(), Subject("server", guild_id)
        if void:
            await bars.queue_rated_games(tx, guild_id, user_id)
            await agenda.put(tx, Due(Task.RERATE, server, now))
        if not await bars.get(tx, guild_id, user_id):
            await bars.add(tx, Bar(guild_id, user_id, now))
            await _withdraw(tx, guild_id, user_id, now)
            await agenda.hasten(tx, [server], Task.CROWN, now)


async def lift(ctx: Context, guild_id: int, user_id: int) -> None:
    async with ctx.db.write() as tx:
        await bars.remove(tx, guild_id, user_id)
        await agenda.hasten(tx, [Subject("server", guild_id)], Task.CROWN, ctx.now())


async def _withdraw(tx: Tx, guild_id: int, user_id: int, now: int) -> None:
    for challenge in await stored_challenges.of_player(tx, user_id):
        if challenge.guild_id == guild_id:
            await challenges.close(tx, challenge, "removed", now)
    for tournament in await tournaments.unfinished(tx, guild_id):
        if tournament.organiser_id == user_id:
            await tournaments.save(tx, tournament, replace(tournament, weekly_zone=None))
        found = await details.load(tx, tournament.id)
        if found and user_id in found.entrants:
            await organising.put_out(tx, found, user_id, now)
        await agenda.put(tx, Due(Task.SHOW, tournament.subject, now))
