"""Who should have the champion's role, and who has it from the bot."""

from dataclasses import dataclass

from bot.context import Context
from bot.rankings.rules import months, titles
from storage import agenda, club, servers
from storage.club import Champion
from storage.puzzles import LATE
from storage.times import HOUR
from storage.transaction import Tx

CROWN, UNCROWN = "crown", "uncrown"
# A first place shared more widely than this makes nobody the champion.
MOST_SHARING = 5


@dataclass(frozen=True, slots=True)
class Succession:
    wanted: frozenset[Champion]
    holding: frozenset[Champion]
    month: str


async def succession(ctx: Context, guild_id: int) -> Succession:
    async with ctx.db.read_long() as tx:
        wanted = await _wanted(tx, guild_id)
        return Succession(wanted, frozenset(await club.champions(tx, guild_id)), months.of(tx.now))


async def giving(ctx: Context, champion: Champion) -> bool:
    """Noted before Discord is asked, so that no role is left behind. False if it is not due."""
    async with ctx.db.write() as tx:
        is_due = champion in await _wanted(tx, champion.guild_id)
        if is_due:
            club.add_champion(tx, champion)
        return is_due


async def taken(ctx: Context, champion: Champion) -> None:
    async with ctx.db.write() as tx:
        club.remove_champion(tx, champion)


async def plan_next(ctx: Context, guild_id: int, done: Succession, *, blocked: bool) -> None:
    async with ctx.db.write() as tx:
        server = await servers.get(tx, guild_id)
        if await _wanted(tx, guild_id) != done.wanted:
            at = tx.now
        elif blocked:
            at = tx.now + HOUR
        elif server.champion_role_id:
            at = months.end(done.month) + LATE
        else:
            return
        agenda.put(tx, CROWN, server.subject, at)


async def _wanted(tx: Tx, guild_id: int) -> frozenset[Champion]:
    server = await servers.get(tx, guild_id)
    if not server.champion_role_id:
        return frozenset()
    winners = await titles.reigning(tx, server, tx.now)
    if len(winners) > MOST_SHARING:
        return frozenset()
    return frozenset(Champion(guild_id, u, server.champion_role_id) for u in winners if u > 0)
