"""Losers go out. The top seeds get the byes, and meet each other as late as they can."""

from bot.tournaments.rules.formats.field import Field, Pair, Scores

# A level match gets so many more games. If it is still level, the higher seed goes through.
TIE_BREAK_GAMES = 2


def rounds(players: int, _games: int = 1) -> int:
    return (players - 1).bit_length()


def columns(field: Field) -> list[list[int | None]]:
    """Return who stands on each line of each round, and last of all the winner.

    None is a bye in the first round, and later a line that is still to be won.
    """
    seeds = [0]
    while len(seeds) < len(field.players):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    bracket = [[field.players[seed] if seed < len(field.players) else None for seed in seeds]]
    for number in range(1, rounds(len(field.players)) + 1):
        through = {each.winner for each in field.meetings if each.round == number}
        lines = zip(bracket[-1][::2], bracket[-1][1::2], strict=True)
        bracket.append([next((p for p in both if p and p in through), None) for both in lines])
    return bracket


def next_round(field: Field) -> list[Pair]:
    """Pair those who went through, with the higher seed as South."""
    lines, pairs = columns(field)[field.round], list[Pair]()
    for both in zip(lines[::2], lines[1::2], strict=True):
        higher, *lower = sorted(filter(None, both), key=field.players.index)
        pairs.append((higher, lower[0] if lower else None))
    return pairs


def scores(field: Field) -> Scores:
    """Score each player by the last round that they were in, and one more if they won it."""
    reached = dict.fromkeys(field.players, 0)
    for each in field.meetings:
        for player in filter(None, (each.south, each.north)):
            reached[player] = each.round + (player == each.winner)
    return {player: (number,) for player, number in reached.items()}
