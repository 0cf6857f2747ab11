"""Who leads in a server."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.context import Caller, Context
from bot.rankings.rules import months
from engine import parse_rules
from storage import leaderboards, people, servers
from storage.leaderboards import Page

Period = Literal["all", "month", "last-month", "computer"]
PAGE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    variant: str
    period: Period
    number: int
    page: Page
    names: Mapping[int, str]
    shared_language: str


async def page(
    ctx: Context, who: Caller, variant: str | None, period: Period, number: int
) -> Leaderboard:
    async with ctx.db.read_long() as tx:
        server = await servers.get(tx, who.guild_id)
        name = parse_rules(variant or server.rules).name
        window = (who.id, PAGE, number * PAGE)
        if period == "all":
            found = await leaderboards.by_rating(tx, who.guild_id, name, *window)
        elif period == "computer":
            found = await leaderboards.by_level_beaten(tx, who.guild_id, name, *window)
        else:
            month = (months.of if period == "month" else months.before)(ctx.now())
            found = await leaderboards.by_results(tx, who.guild_id, name, month, *window)
        names = await people.names(tx, who.guild_id, (row.user_id for row in found.rows))
    language = who.shared_language(server)
    return Leaderboard(name, period, number, found, names | {who.id: who.name}, language)
