"""Swiss pairings and standings. Pure functions of the results so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

# Each cost outweighs any sum of those below it, over 64 boards.
_REPEAT = 10**13
_LOPSIDED = 10**10
_POINTS = 10**4
_UNEVEN = 10**2
_BYE = "bye"


@dataclass(frozen=True, slots=True)
class Meeting:
    """Points are 0 for both while a game runs, and if it was called off."""

    south: int
    north: int
    points: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    points: float
    buchholz: float
    sonneborn_berger: float


@dataclass(frozen=True, slots=True)
class Round:
    """`pairs` holds (South, North), the leaders' boards first."""

    pairs: list[tuple[int, int]]
    bye: int | None


def standings(
    players: Sequence[int], meetings: Sequence[Meeting], byes: Sequence[int]
) -> list[Standing]:
    """Players who are level on everything share a rank."""
    points = _points(meetings, byes)
    faced, beaten = defaultdict[int, float](float), defaultdict[int, float](float)
    for meeting in meetings:
        pair = (meeting.south, meeting.north)
        for player, opponent, won in zip(pair, pair[::-1], meeting.points, strict=True):
            faced[player] += points[opponent]
            beaten[player] += won * points[opponent]
    keys = {player: (points[player], faced[player], beaten[player]) for player in players}
    return [
        Standing(1 + sum(other > keys[player] for other in keys.values()), player, *keys[player])
        for player in sorted(players, key=keys.__getitem__, reverse=True)
    ]


def pair(players: Sequence[int], meetings: Sequence[Meeting], byes: Sequence[int]) -> Round:
    """The cheapest matching. `players` is in seeding order, which settles what else is equal.

    A bye goes to one of those who have had the fewest. Then, in order of weight: no repeat,
    nobody three first moves ahead or behind, equal points, and even first moves.
    """
    import networkx  # Heavy, and only the worker that pairs needs it.

    points, had_bye = _points(meetings, byes), Counter(byes)
    met = Counter(frozenset((meeting.south, meeting.north)) for meeting in meetings)
    firsts = Counter(meeting.south for meeting in meetings)
    firsts.subtract(meeting.north for meeting in meetings)
    last_first = {meeting.south: index for index, meeting in enumerate(meetings)}

    graph: networkx.Graph[int | str] = networkx.Graph()
    for a, b in combinations(players, 2):
        fewer, more = sorted((firsts[a], firsts[b]))
        imbalance = max(abs(fewer + 1), abs(more - 1))
        cost = (
            _REPEAT * met[frozenset((a, b))] ** 2
            + _LOPSIDED * max(0, imbalance - 2)
            + _POINTS * round(2 * (points[a] - points[b])) ** 2
            + _UNEVEN * (imbalance > 1)
        )
        graph.add_edge(a, b, weight=cost)
    if len(players) % 2:
        fewest = min(had_bye[player] for player in players)
        for player in players:
            if had_bye[player] == fewest:
                graph.add_edge(player, _BYE, weight=_POINTS * round(2 * points[player]) ** 2)

    pairs, bye = [], None
    for edge in networkx.min_weight_matching(graph):
        both = sorted(
            (player for player in edge if isinstance(player, int)),
            key=lambda player: (firsts[player], last_first.get(player, -1), players.index(player)),
        )
        if len(both) == 1:
            bye = both[0]
        else:
            pairs.append((both[0], both[1]))
    pairs.sort(key=lambda both: (-points[both[0]] - points[both[1]], players.index(both[0])))
    return Round(pairs, bye)


def _points(meetings: Sequence[Meeting], byes: Sequence[int]) -> defaultdict[int, float]:
    points = defaultdict[int, float](float, Counter(byes))
    for meeting in meetings:
        points[meeting.south] += meeting.points[0]
        points[meeting.north] += meeting.points[1]
    return points
