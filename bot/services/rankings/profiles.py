"""One player's ratings, record and finished games, in one server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.services.club import honours
from bot.services.club.honours import Title
from bot.services.context import Context, Visitor
from bot.services.games import finding, starting
from engine import VARIANTS, parse_rules
from storage import games, leaderboards, people, ratings, servers
from storage.games import Tally
from storage.ratings import Rating, RatingChange
from storage.servers import NO_SERVER

CHARTED_GAMES = 100
HISTORY_PAGE = 6


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int


class Records(NamedTuple):
    rated: Score
    unrated: Score


class Rank(NamedTuple):
    place: int
    of: int


@dataclass(frozen=True, slots=True)
class Profile:
    """`records` counts games against people. `head_to_head` is the asker's, rated or not."""

    user_id: int
    asker_id: int
    names: dict[int, str]
    ratings: dict[str, Rating]
    ranks: dict[str, Rank]
    records: dict[str, Records]
    head_to_head: Score | None
    chart: list[RatingChange]
    shared_language: str
    titles: list[Title]


@dataclass(frozen=True, slots=True)
class History:
    user_id: int
    games: finding.GameList
    number: int
    pages: int


async def profile(ctx: Context, who: Visitor, user_id: int, charted: str | None = None) -> Profile:
    """The chart is of the game named, or else of the one they have played most."""
    async with ctx.db.read_long() as tx:
        rated = {each.variant: each for each in await ratings.of_player(tx, who.guild_id, user_id)}
        ranks = {}
        for variant in rated:
            board = await leaderboards.by_rating(tx, who.guild_id, variant, user_id, 0, 0)
            if board.own:
                ranks[variant] = Rank(board.own.rank, board.total)
        tallies = await games.tallies(tx, who.guild_id, user_id, who.id)
        shown = rated.get(charted or "") or max(rated.values(), key=lambda r: r.games, default=None)
        chart = await ratings.history(tx, shown, CHARTED_GAMES) if shown else []
        titles = await honours.of_player(tx, who.guild_id, user_id, ctx.now())
        names = await people.names(tx, who.guild_id, [user_id])
        language = starting.shared_language(await servers.get(tx, who.guild_id), who)
    records = {
        name: Records(_sum(t for t in own if t.rated), _sum(t for t in own if not t.rated))
        for name in VARIANTS
        if (own := [t for t in tallies if parse_rules(t.rules).name == name])
    }
    theirs = _sum(tally for tally in tallies if tally.with_rival)
    mine = Score(theirs.losses, theirs.draws, theirs.wins) if user_id != who.id else None
    return Profile(
        user_id,
        who.id,
        names | {who.id: who.name},
        rated,
        ranks,
        records,
        mine,
        chart,
        language,
        titles,
    )


async def history(ctx: Context, who: Visitor, user_id: int, number: int) -> History:
    if who.guild_id == NO_SERVER:
        user_id = who.id
    whose = who.guild_id, user_id, who.only_channel if who.in_conversation else None
    offset, may_see = number * HISTORY_PAGE, user_id == who.id or who.is_manager
    async with ctx.db.read_long() as tx:
        rows = await games.finished(tx, *whose, HISTORY_PAGE, offset, private_too=may_see)
        pages = -(-await games.count_finished(tx, *whose, private_too=may_see) // HISTORY_PAGE)
        return History(user_id, await finding.game_list(tx, who.guild_id, rows), number, pages)


def _sum(tallies: Iterable[Tally]) -> Score:
    each = [(0, 0, 0), *((tally.wins, tally.draws, tally.losses) for tally in tallies)]
    return Score(*map(sum, zip(*each, strict=True)))
