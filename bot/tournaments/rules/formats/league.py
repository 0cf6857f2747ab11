"""All play all, once or twice. With an odd number, each sits one round out, for no points."""

from bot.tournaments.rules.formats.field import Field, Pair, Scores, points, sonneborn_berger


def rounds(players: int, times: int) -> int:
    return (players - 1 + players % 2) * times


def next_round(field: Field) -> list[Pair]:
    """As in Berger's tables. The second time round, sides are swapped."""
    players, seats = field.players, rounds(len(field.players), 1)
    cycle, number = divmod(field.round, seats)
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


def scores(field: Field) -> Scores:
    totals = points(field.games)
    beaten = sonneborn_berger(field.games, totals)
    return {player: (totals[player], beaten[player]) for player in field.players}
