"""What a morning post tells of the day before."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.rules.mornings import Schedule
from bot.context import Context
from bot.games.rules import visibility
from bot.games.rules.visibility import Readers
from bot.learning.rules import puzzles
from bot.rankings.rules.climbers import Climber, climbers
from storage import days, duels, mornings, people
from storage.duels import Score
from storage.transaction import Tx

# These keep a post to one screen of a phone, however big the server is.
SCORES_SHOWN, CLIMBERS_SHOWN, OTHERS_SHOWN = 5, 2, 3


class Victory(NamedTuple):
    winner_id: int
    loser_id: int
    level: int | None


@dataclass(frozen=True, slots=True)
class News:
    # The date of the post.
    day: int
    streak: int
    scores: list[Score]
    # Last week's, in the first post of a week.
    week_winners: list[int]
    week_points: int
    first_solvers: list[int]
    solvers: int
    victories: Counter[Victory]
    variant: str
    climbers: list[Climber]
    names: Mapping[int, str]


async def gather(ctx: Context, schedule: Schedule, day: int, readers: Readers) -> News:
    server, guild_id = schedule.server, schedule.server.guild_id
    since, until = days.begins_at(server, day - 1), days.begins_at(server, day)
    variant = server.rules.partition(":")[0]
    async with ctx.db.read_long() as tx:
        scores = await duels.of_day(tx, guild_id, day - 1)
        winners, points = await _week_winners(tx, schedule, day)
        solvers = await puzzles.solvers_on(tx, guild_id, day - 1)
        first_solvers = [each.user_id for each in solvers.best[:OTHERS_SHOWN]]
        victories: Counter[Victory] = Counter()
        for wins in await mornings.wins(tx, guild_id, since, until):
            # Though it is finished, since the post would tell of a channel to those shut out of it.
            if visibility.is_open(readers, wins.place):
                victories[Victory(wins.winner_id, wins.loser_id, wins.level)] += wins.games
        climbed = (await climbers(tx, guild_id, variant, since, until))[:CLIMBERS_SHOWN]
        named = [
            *(each.user_id for each in scores[:SCORES_SHOWN]),
            *(each.user_id for each in climbed),
            *winners[:OTHERS_SHOWN],
            *first_solvers,
            *(user_id for each in list(victories)[:OTHERS_SHOWN] for user_id in each[:2]),
        ]
        return News(
            day,
            await mornings.streak(tx, guild_id, day - 1),
            scores,
            winners,
            points,
            first_solvers,
            solvers.total,
            victories,
            variant,
            climbed,
            await people.names(tx, guild_id, named),
        )


async def _week_winners(tx: Tx, schedule: Schedule, day: int) -> tuple[list[int], int]:
    """Return last week's best players and their points, unless a post has named them."""
    server, monday = schedule.server, days.monday_of(day)
    if days.today(server, schedule.morning.posted_at) >= monday:
        return [], 0
    week = await duels.of_days(tx, server.guild_id, monday - 7, monday - 1)
    best = [each for each in week if (each.points, each.margin) == (week[0].points, week[0].margin)]
    return [each.user_id for each in best], best[0].points if best else 0
