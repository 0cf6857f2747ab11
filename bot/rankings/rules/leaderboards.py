"""Who leads in a server."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.context import Caller, Context
from bot.rankings.rules import months
from bot.rankings.rules.climbers import Climber, climbers
from engine import parse_rules
from storage import leaderboards, people, servers, standings
from storage.leaderboards import Page
from storage.times import DAY
from storage.transaction import Tx

Period = Literal["all", "month", "last-month", "computer"]
PAGE = 10
CLIMBERS = 3
# Climbs are counted over a week, or over the latest games where a week has more than these.
CLIMB_TIME, CLIMB_GAMES = 7 * DAY, 50


@dataclass(frozen=True, slots=True)
class Leaderboard:
    variant: str
    period: Period
    number: int
    page: Page
    climbing: list[Climber]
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
            board = await leaderboards.by_rating(tx, who.guild_id, name, *window)
        elif period == "computer":
            board = await leaderboards.by_level_beaten(tx, who.guild_id, name, *window)
        else:
            month = (months.of if period == "month" else months.before)(ctx.now())
            board = await leaderboards.by_results(tx, who.guild_id, name, month, *window)
        is_front = period == "all" and number == 0
        climbing = await _climbing(tx, who.guild_id, name) if is_front else []
        shown = [row.user_id for row in board.rows] + [each.user_id for each in climbing]
        names = await people.names(tx, who.guild_id, shown)
    language = who.shared_language(server)
    return Leaderboard(name, period, number, board, climbing, names | {who.id: who.name}, language)


async def _climbing(tx: Tx, guild_id: int, variant: str) -> list[Climber]:
    busy_since = await standings.time_of_latest(tx, guild_id, variant, CLIMB_GAMES)
    since = max(tx.now - CLIMB_TIME, busy_since)
    return (await climbers(tx, guild_id, variant, since, tx.now + 1))[:CLIMBERS]
