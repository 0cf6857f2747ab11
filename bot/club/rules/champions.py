"""Who should have the champion's role, and who has it from the bot."""

from dataclasses import dataclass
from itertools import takewhile

from bot.context import Context
from bot.rankings.rules import months, titles
from storage import agenda, club, servers
from storage.club import Champion
from storage.days import LATE
from storage.times import DAY, HOUR
from storage.transaction import Tx

CROWN, UNCROWN = "crown", "uncrown"
# A first place shared more widely than this makes nobody the champion.
MOST_SHARING = 5
# While those ahead have left the server, the role passes down as far as this place.
LAST_IN_LINE = 10


@dataclass(frozen=True, slots=True)
class Succession:
    # Each place's players. The role is for the first place that has someone in the server.
    line: list[frozenset[Champion]]
    holding: frozenset[Champion]
    month: str


async def succession(ctx: Context, guild_id: int) -> Succession:
    async with ctx.db.read_long() as tx:
        line = await _line(tx, guild_id)
        return Succession(line, frozenset(await club.champions(tx, guild_id)), months.of(tx.now))


async def giving(ctx: Context, champion: Champion) -> bool:
    """Noted before Discord is asked, so that no role is left behind. False if it is not due."""
    async with ctx.db.write() as tx:
        is_due = any(champion in place for place in await _line(tx, champion.guild_id))
        if is_due:
            club.add_champion(tx, champion)
        return is_due


async def taken(ctx: Context, champion: Champion) -> None:
    async with ctx.db.write() as tx:
        club.remove_champion(tx, champion)


async def plan_next(ctx: Context, guild_id: int, done: Succession, *, soon: bool) -> None:
    """With no members intent, only asking again shows who has left or come back."""
    async with ctx.db.write() as tx:
        server = await servers.get(tx, guild_id)
        if await _line(tx, guild_id) != done.line:
            at = tx.now
        elif soon:
            at = tx.now + HOUR
        elif server.champion_role_id:
            at = months.end(done.month) + LATE
            at = min(at, tx.now + DAY) if done.line else at
        else:
            return
        agenda.put(tx, CROWN, server.subject, at)


async def _line(tx: Tx, guild_id: int) -> list[frozenset[Champion]]:
    server = await servers.get(tx, guild_id)
    if not (role_id := server.champion_role_id):
        return []
    places = await titles.reigning(tx, server, tx.now, LAST_IN_LINE)
    # An erased player keeps their place, so the line stops there.
    line = takewhile(lambda level: len(level) <= MOST_SHARING and max(level) > 0, places)
    return [frozenset(Champion(guild_id, u, role_id) for u in level if u > 0) for level in line]
