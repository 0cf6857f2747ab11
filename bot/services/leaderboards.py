"""Who leads in a server."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.context import Context, Visitor
from engine import parse_rules
from storage import people, ratings, servers
from storage.models import Rating


@dataclass(frozen=True, slots=True)
class Leaderboard:
    variant: str
    ratings: list[Rating]
    names: Mapping[int, str]


async def top(ctx: Context, who: Visitor, variant: str | None) -> Leaderboard:
    async with ctx.db.read() as tx:
        name = parse_rules(variant or (await servers.get(tx, who.guild_id)).rules).name
        rows = await ratings.top(tx, who.guild_id, name, 20)
        names = await people.names(tx, who.guild_id, (row.user_id for row in rows))
        return Leaderboard(name, rows, names)
