"""A format is a way of pairing and a way of ranking, as pure functions. All else is shared."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.tournaments.rules.formats import knockout, league, swiss
from bot.tournaments.rules.formats.field import Field, Pair, Scores
from storage import tournaments


@dataclass(frozen=True, slots=True)
class Format:
    fewest: int
    most: int
    # The next round.
    pair: Callable[[Field], list[Pair]]
    # What each player is ranked by: their points, and then any tie-breaks.
    scores: Callable[[Field], Scores]
    # From the number of players and the tournament's `games`. None if the organiser chooses.
    rounds: Callable[[int, int], int] | None = None


FORMATS: dict[tournaments.Format, Format] = {
    "swiss": Format(3, 128, swiss.next_round, swiss.scores),
    "league": Format(3, 32, league.next_round, league.scores, league.rounds),
    "knockout": Format(2, 128, knockout.next_round, knockout.scores, knockout.rounds),
}
