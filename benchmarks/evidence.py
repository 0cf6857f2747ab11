"""What a manager's report can tell: `python -m benchmarks.evidence [RULES ...]`.

Levels 3, 4 and 6 each play against levels 3 and 4, and their games are measured as the report
measures them. Reports of each length are then drawn from those games at random.
"""

import argparse
import random
from bisect import bisect_left

from benchmarks import players
from benchmarks.players import level, level_6_by_the_move
from benchmarks.strength import opened
from bot.computer.rules import accuracy
from engine import Side

LENGTHS, DRAWS = (1, 2, 3, 5, 10, 20), 2000


def measured(rules, player, seed):
    players.LOADER.deadline(opened(rules, seed, False).rules, 0)  # Compile and load first.
    from engine.search.compiled.searchers import forget

    game, side, opponent = opened(rules, seed, False), Side(seed % 2), level(3 + seed // 2 % 2)
    while not game.is_over:
        game = game.play_all((player if game.turn is side else opponent)(game, seed))
    # The report must not remember what level 6 thought.
    forget()
    found = accuracy.measure(rules, None, game.moves, side, accuracy.SECONDS_A_POSITION)
    assert not found.is_rough
    return found


def reports(games, length, rng):
    """The agreement that each would show, lowest first."""
    drawn = (accuracy.total(rng.choices(games, k=length)) for _ in range(DRAWS))
    return sorted(each.agreement for each in drawn if each.real_choices)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["kalah", "oware"])
    parser.add_argument("--games", type=int, default=30, help="for each level")
    parser.add_argument("--seconds", type=float, default=0.05, help="level 6's time for a move")
    options, rng = parser.parse_args(), random.Random(1)
    levels = {3: level(3), 4: level(4), 6: level_6_by_the_move(options.seconds)}
    for rules in options.rules:
        games = {}
        for number, player in levels.items():
            games[number] = [measured(rules, player, seed) for seed in range(options.games)]
            total = accuracy.total(games[number])
            print(
                f"{rules}, level {number}: agrees in {total.agreement:.0%} of "
                f"{total.real_choices} real choices; loses {total.lost_a_move:.2f} seeds a move",
                flush=True,
            )
        for lower in (3, 4):
            shares = []
            for length in LENGTHS:
                weak, strong = (reports(games[each], length, rng) for each in (lower, 6))
                line = weak[len(weak) * 99 // 100]
                above = len(strong) - bisect_left(strong, line + 1e-9)
                shares.append(f"{length}: {above / len(strong):.0%}")
            print(
                f"{rules}: level 6's reports that are above 99% of level {lower}'s, by games: "
                + ", ".join(shares)
            )


if __name__ == "__main__":
    main()
