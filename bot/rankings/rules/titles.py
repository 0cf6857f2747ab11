"""Titles, from months and from tournaments, and each month's podiums."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from bot.context import Caller, Context
from bot.games.rules import visibility
from bot.games.rules.visibility import Viewer
from bot.rankings.rules import months
from engine import VARIANTS, parse_rules
from storage import bars, people, servers, titles, winners
from storage.servers import Server
from storage.titles import Placing
from storage.transaction import Tx
from storage.winners import Win

PAGE = 10
PODIUM = 3


@dataclass(frozen=True, slots=True)
class Title:
    """The win of a tournament, or else of the month in which `at` falls."""

    at: int
    variant: str
    holders: tuple[int, ...]
    is_tournament: bool = False
    # The tournament's, if the viewer may see it.
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    titles: list[Title]
    number: int
    pages: int
    names: Mapping[int, str]
    shared_language: str


@dataclass(frozen=True, slots=True)
class Podiums:
    month: str
    by_variant: Mapping[str, list[Placing]]
    names: Mapping[int, str]


async def of_player(tx: Tx, viewer: Viewer, user_id: int, now: int) -> list[Title]:
    """List a player's titles in the viewer's server, the latest first. A barred one has none."""
    guild_id = viewer.guild_id
    if await bars.get(tx, guild_id, user_id):
        return []
    won = await titles.won_by(tx, guild_id, user_id, months.of(now))
    found = [_of_month(month, variant, (user_id,)) for month, variant in won]
    found += await _of_tournaments(tx, viewer, await winners.of_player(tx, guild_id, user_id))
    return sorted(found, key=lambda title: -title.at)


async def roll(ctx: Context, who: Caller, viewer: Viewer, number: int) -> Roll:
    """One page of all the server's titles, the latest first."""
    guild_id = who.guild_id
    async with ctx.db.read_long() as tx:
        server = await servers.get(tx, guild_id)
        barred = {bar.user_id for bar in await bars.of_server(tx, guild_id)}
        wins = await winners.of_server(tx, guild_id)
        found = await _of_tournaments(
            tx, viewer, [win for win in wins if win.user_id not in barred]
        )
        for variant in _in_order(server):
            played = await titles.months_played(tx, guild_id, variant, months.of(ctx.now()))
            found += [_of_month(month, variant, ()) for month in played]
        found.sort(key=lambda title: -title.at)
        pages = -(-len(found) // PAGE)
        number = max(min(number, pages - 1), 0)
        # Only the months on this page have their winners looked up.
        shown = [
            title if title.holders else await _decided(tx, guild_id, title)
            for title in found[number * PAGE :][:PAGE]
        ]
        names = await people.names(tx, guild_id, (u for title in shown for u in title.holders))
    return Roll(shown, number, pages, names, who.shared_language(server))


async def podiums(tx: Tx, server: Server, month: str) -> Podiums:
    found = {
        variant: placed
        for variant in _in_order(server)
        if (placed := await titles.placings(tx, server.guild_id, variant, month, PODIUM))
    }
    placed_ids = (each.user_id for placed in found.values() for each in placed)
    return Podiums(month, found, await people.names(tx, server.guild_id, placed_ids))


async def reigning(tx: Tx, server: Server, now: int, places: int) -> list[list[int]]:
    """Who had each of the first places in the latest month of the server's default game."""
    variant = _in_order(server)[0]
    played = await titles.months_played(tx, server.guild_id, variant, months.of(now))
    if not played:
        return []
    placed = await titles.placings(tx, server.guild_id, variant, played[0], places)
    return [[each.user_id for each in level] for _, level in groupby(placed, lambda p: p.place)]


async def _decided(tx: Tx, guild_id: int, title: Title) -> Title:
    month = months.of(title.at)
    first = await titles.placings(tx, guild_id, title.variant, month, 1)
    return _of_month(month, title.variant, tuple(each.user_id for each in first))


def _in_order(server: Server) -> list[str]:
    """The games, with the server's own first."""
    own = parse_rules(server.rules).name
    return sorted(VARIANTS, key=lambda name: name != own)


def _of_month(month: str, variant: str, holders: tuple[int, ...]) -> Title:
    return Title(months.end(month) - 1, variant, holders)


async def _of_tournaments(tx: Tx, viewer: Viewer, wins: list[Win]) -> list[Title]:
    seen = await visibility.tournaments_seen(tx, viewer, {win.tournament_id for win in wins})
    shared = (list(group) for _, group in groupby(wins, lambda win: win.tournament_id))
    return [
        Title(
            group[0].finished_at,
            parse_rules(group[0].rules).name,
            tuple(win.user_id for win in group),
            is_tournament=True,
            name=group[0].name if group[0].tournament_id in seen else None,
        )
        for group in shared
    ]
