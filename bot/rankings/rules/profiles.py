"""One player's ratings and record, in one server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.context import Caller, Context
from bot.games.rules.visibility import Viewer
from bot.rankings.rules import titles
from bot.rankings.rules.titles import Title
from engine import VARIANTS, parse_rules
from storage import games, leaderboards, people, puzzles, ratings, servers
from storage.games import Tally
from storage.ratings import Rating, RatingChange

CHARTED_GAMES = 100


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
    # The highest level of the computer's that they have beaten, by game.
    levels: dict[str, int]
    puzzle_rating: int | None


async def profile(
    ctx: Context, who: Caller, viewer: Viewer, user_id: int, charted: str | None = None
) -> Profile:
    """Gather a profile for `viewer`. It charts the game named, or else the one most played."""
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
        won = await titles.of_player(tx, viewer, user_id, ctx.now())
        levels = await leaderboards.levels_beaten(tx, who.guild_id, user_id)
        names = await people.names(tx, who.guild_id, [user_id])
        solving = await puzzles.rating(tx, user_id)
        language = who.shared_language(await servers.get(tx, who.guild_id))
    records = {
        name: Records(_sum(t for t in own if t.rated), _sum(t for t in own if not t.rated))
        for name in VARIANTS
        if (own := [t for t in tallies if parse_rules(t.rules).name == name])
    }
    theirs = _sum(tally for tally in tallies if tally.with_rival)
    mine = Score(theirs.losses, theirs.draws, theirs.wins) if user_id != who.id else None
    # A puzzle rating belongs to no server, so one where they have not played cannot look it up.
    is_here = user_id in names or user_id == who.id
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
        won,
        levels,
        solving.rating if solving.is_shown and is_here else None,
    )


def _sum(tallies: Iterable[Tally]) -> Score:
    each = [(0, 0, 0), *((tally.wins, tally.draws, tally.losses) for tally in tallies)]
    return Score(*map(sum, zip(*each, strict=True)))
