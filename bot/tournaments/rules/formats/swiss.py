"""Players with like scores meet, for as many rounds as the organiser chose. A bye is 1 point."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from bot.tournaments.rules.formats import field as sums
from bot.tournaments.rules.formats.field import Field, Meeting, Pair, Scores

# Each cost outweighs any sum of those below it, over 64 boards.
_REPEAT = 10**14
_LEADER_RESTS = 10**12
_LOPSIDED = 10**10
_POINTS = 10**4
_UNEVEN = 10**2
_BYE = "bye"
# Ten can be paired in 945 ways, few enough to try them all. Twelve have 10,395.
_MOST_TO_LOOK_AHEAD = 10

# Two players, or a player and the bye, in seeding order.
_Board = tuple[int | str, int | str]


@dataclass(frozen=True, slots=True)
class Round:
    """`pairs` holds (South, North), the leaders' boards first."""

    pairs: list[tuple[int, int]]
    bye: int | None


def scores(field: Field) -> Scores:
    """Give each player's points, Buchholz and Sonneborn-Berger.

    Unplayed rounds follow article 16 of FIDE's tie-break rules (C.07, March 2026). Each is a game
    against an imaginary opponent who has the player's own points, up to a limit.
    """
    totals = sums.points(field.games, field.byes)
    worth = _worth_as_opponents(field, totals)
    # For each player and round: what the opponent is worth, and what the player scored.
    faced = defaultdict[int, list[tuple[float, float]]](list)
    for player, opponent, scored, game in sums.from_both_sides(field.games):
        if not game.is_settled:
            faced[player].append((0, 0))
        elif game.was_played:
            faced[player].append((worth[opponent], scored))
        else:
            faced[player].append((min(totals[player], worth[opponent]), scored))
    scores, byes = {}, Counter(field.byes)
    for player in field.players:
        imaginary = min(totals[player], field.round / 2)
        unpaired = field.round - len(faced[player]) - byes[player]
        rounds = faced[player] + [(imaginary, 1)] * byes[player] + [(imaginary, 0)] * unpaired
        buchholz = sum(opponent for opponent, _scored in rounds)
        sonneborn_berger = sum(opponent * scored for opponent, scored in rounds)
        scores[player] = totals[player], buchholz, sonneborn_berger
    return scores


def _worth_as_opponents(field: Field, totals: Mapping[int, float]) -> dict[int, float]:
    """Add to each player's points a draw for every round they sat out since they last took part."""
    paired, last_present = defaultdict[int, set[int]](set), defaultdict[int, int](int)
    for each in field.meetings:
        for player, scored in zip((each.south, each.north), each.points, strict=True):
            if player is not None:
                paired[player].add(each.round)
                if each.north is None or each.was_played or scored == 1 or not each.is_settled:
                    last_present[player] = max(last_present[player], each.round)
    worth = {}
    for player, rounds in paired.items():
        since = set(range(last_present[player] + 1, field.round + 1))
        worth[player] = totals[player] + len(since - rounds) / 2
    return worth


def next_round(field: Field) -> list[Pair]:
    paired = pair(field.players, field.games, field.byes, field.rounds - field.round)
    return [*paired.pairs] if paired.bye is None else [*paired.pairs, (paired.bye, None)]


def pair(
    players: Sequence[int], meetings: Sequence[Meeting], byes: Sequence[int], rounds_left: int = 1
) -> Round:
    """Find the cheapest pairing. `players` is in seeding order, which settles what else is equal.

    A bye goes to one of those who have had the fewest. Then, in order of weight: no repeat, no
    bye for a sole leader, nobody three first moves ahead or behind, equal points, and even first
    moves. A small field also avoids a repeat in the `rounds_left`, of which this is the first.
    """
    points, had_bye = sums.points(meetings, byes), Counter(byes)
    met: Counter[frozenset[int | str | None]] = Counter(
        frozenset((meeting.south, meeting.north)) for meeting in meetings
    )
    firsts = Counter[int | None](meeting.south for meeting in meetings)
    firsts.subtract(meeting.north for meeting in meetings)
    last_first = {meeting.south: index for index, meeting in enumerate(meetings)}

    costs: dict[_Board, int] = {}
    for a, b in combinations(players, 2):
        fewer, more = sorted((firsts[a], firsts[b]))
        imbalance = max(abs(fewer + 1), abs(more - 1))
        costs[a, b] = (
            _REPEAT * met[frozenset((a, b))] ** 2
            + _LOPSIDED * max(0, imbalance - 2)
            + _POINTS * round(2 * (points[a] - points[b])) ** 2
            + _UNEVEN * (imbalance > 1)
        )
    if len(players) % 2:
        fewest = min(had_bye[player] for player in players)
        for player in players:
            if had_bye[player] == fewest:
                leads = all(points[player] > points[other] for other in players if other != player)
                costs[player, _BYE] = (
                    _LEADER_RESTS * leads + _POINTS * round(2 * points[player]) ** 2
                )
        # With a round to spare, even the last one has a choice of whom to give the bye.
        rounds_left += 1

    if len(players) <= _MOST_TO_LOOK_AHEAD:
        # Once all have met, the same care keeps a third meeting from coming before every second.
        least = min((met[frozenset(both)] for both in combinations(players, 2)), default=0)
        fresh = frozenset(board for board in costs if met[frozenset(board)] <= least)
        boards = _looking_ahead([*players, *[_BYE] * (len(players) % 2)], costs, fresh, rounds_left)
    else:
        boards = _cheapest(costs)

    pairs, bye = [], None
    for board in boards:
        both = sorted(
            (player for player in board if isinstance(player, int)),
            key=lambda player: (firsts[player], last_first.get(player, -1), players.index(player)),
        )
        if len(both) == 1:
            bye = both[0]
        else:
            pairs.append((both[0], both[1]))
    pairs.sort(key=lambda both: (-points[both[0]] - points[both[1]], players.index(both[0])))
    return Round(pairs, bye)


def _cheapest(costs: Mapping[_Board, int]) -> frozenset[_Board]:
    import networkx  # Heavy, and only the worker that pairs needs it.

    graph: networkx.Graph[int | str] = networkx.Graph()
    graph.add_weighted_edges_from((*board, cost) for board, cost in costs.items())
    return frozenset(networkx.min_weight_matching(graph))


def _looking_ahead(
    seats: Sequence[int | str], costs: Mapping[_Board, int], fresh: frozenset[_Board], rounds: int
) -> frozenset[_Board]:
    """Pick the cheapest pairing that lets the most of `rounds` be played on `fresh` boards."""

    @cache
    def lasts(boards: frozenset[_Board], count: int) -> bool:
        if count == 0:
            return True
        # Take a board of whoever has the fewest left: it is played in some round, or in none.
        own = min(([board for board in boards if seat in board] for seat in seats), key=len)
        if len(own) < count:
            return False
        return any(
            own[0] in pairing and lasts(boards - pairing, count - 1)
            for pairing in _pairings(seats, boards)
        ) or lasts(boards - {own[0]}, count)

    pairings = sorted(
        _pairings(seats, frozenset(costs)), key=lambda boards: sum(map(costs.__getitem__, boards))
    )
    most = next(count for count in range(rounds, -1, -1) if lasts(fresh, count))
    if most == 0:
        return pairings[0]
    return next(each for each in pairings if each <= fresh and lasts(fresh - each, most - 1))


def _pairings(seats: Sequence[int | str], boards: frozenset[_Board]) -> Iterator[frozenset[_Board]]:
    """Yield every way to seat everyone at `boards`."""
    if not seats:
        yield frozenset()
    for other in seats[1:]:
        if (board := (seats[0], other)) in boards:
            for rest in _pairings([seat for seat in seats[1:] if seat != other], boards):
                yield rest | {board}
