"""All play all, once or twice. With an odd number, each sits one round out, for no points."""

from collections import Counter
from collections.abc import Sequence

from bot.tournaments.rules.formats import field as sums
from bot.tournaments.rules.formats.field import Field, Pair, Scores


def rounds(players: int, times: int) -> int:
    return (players - 1 + players % 2) * times


def next_round(field: Field) -> list[Pair]:
    """Give the first round of Berger's tables that has not been paired yet."""
    once, order = rounds(len(field.players), 1), list(range(field.rounds))
    if field.rounds > once:
        # FIDE swaps these two, or someone would have one side three times running (C.05, annex 1).
        order[once - 2], order[once - 1] = once - 1, once - 2
    paired = {(each.south, each.north) for each in field.meetings}
    schedule = (_berger_round(field.players, index) for index in order)
    return next(pairs for pairs in schedule if not paired.issuperset(pairs))


def _berger_round(players: Sequence[int], index: int) -> list[Pair]:
    """Pair one round, counted from 0. The second time that all meet, sides are swapped."""
    seats = rounds(len(players), 1)
    cycle, number = divmod(index, seats)
    # Two seats meet in the round that their sum gives. One of them is left to meet itself.
    pairs: list[Pair] = []
    for one in range(seats):
        other = (number - one) % seats
        if one < other:
            south, north = (one, other) if (one + other) % 2 else (other, one)
        elif one > other:
            continue
        elif len(players) % 2:
            pairs.append((players[one], None))
            continue
        else:
            south, north = (seats, one) if number % 2 else (one, seats)
        if cycle % 2:
            south, north = north, south
        pairs.append((players[south], players[north]))
    return pairs


def annulled(field: Field) -> set[int]:
    """Name those who went out before half their games, which FIDE then counts for nobody else."""
    size = len(field.players)
    games_each = (size - 1) * field.rounds // rounds(size, 1)
    completed = Counter(
        player
        for player, _opponent, scored, game in sums.from_both_sides(field.games)
        if game.was_played or scored or not game.is_settled
    )
    return {player for player in field.out if 2 * completed[player] < games_each}


def scores(field: Field) -> Scores:
    """Give each player's points and Sonneborn-Berger, in which a forfeit counts like any game."""
    gone = annulled(field)
    counted = [each for each in field.games if gone.isdisjoint((each.south, each.north))]
    totals, on_record = sums.points(counted), sums.points(field.games)
    beaten = sums.sonneborn_berger(counted, totals)
    return {
        player: ((on_record if player in gone else totals)[player], beaten[player])
        for player in field.players
    }
