"""What a format is told of a tournament, and the sums that formats share."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

# South and North, or a player and None for a bye.
Pair = tuple[int, int | None]
Scores = Mapping[int, tuple[float, ...]]


@dataclass(frozen=True, slots=True)
class Meeting:
    """With no `north`, it is a bye. A game gives no points while it runs, nor if it is void."""

    south: int
    north: int | None
    points: tuple[float, float] = (0, 0)
    round: int = 0
    # In a knockout, who goes through.
    winner: int | None = None
    is_settled: bool = True
    # A game that was forfeited or voided was not played, and one that the organiser decided was.
    was_played: bool = True


@dataclass(frozen=True, slots=True)
class Field:
    # In seeding order.
    players: Sequence[int]
    meetings: Sequence[Meeting]
    # The latest that has been paired.
    round: int
    rounds: int
    # Those who have left, or were withdrawn, removed or barred.
    out: Collection[int] = ()

    @property
    def games(self) -> list[Meeting]:
        return [each for each in self.meetings if each.north is not None]

    @property
    def byes(self) -> list[int]:
        return [each.south for each in self.meetings if each.north is None]


def points(games: Sequence[Meeting], byes: Sequence[int] = ()) -> defaultdict[int, float]:
    totals = defaultdict[int, float](float, Counter(byes))
    for player, _opponent, scored, _game in from_both_sides(games):
        totals[player] += scored
    return totals


def sonneborn_berger(
    games: Sequence[Meeting], totals: Mapping[int, float]
) -> defaultdict[int, float]:
    """Add up the points of those whom each player beat, and half for those with whom they drew."""
    sums = defaultdict[int, float](float)
    for player, opponent, scored, _game in from_both_sides(games):
        sums[player] += scored * totals[opponent]
    return sums


def from_both_sides(games: Sequence[Meeting]) -> Iterator[tuple[int, int, float, Meeting]]:
    """Yield each game twice, as a player, their opponent, what the player scored, and the game."""
    for each in games:
        assert each.north is not None
        yield each.south, each.north, each.points[0], each
        yield each.north, each.south, each.points[1], each
