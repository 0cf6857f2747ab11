"""The first mover's share of the points, level 4 against itself: `python -m benchmarks.fairness`.

Each game has its own seed, the fair starts take turns, and a draw is half a point.
"""

import argparse
import itertools
import statistics

from engine import new_game
from engine.search.loading import Loader
from engine.starts import fair_starts
from engine.starts.fairness import south_points
from engine.variants import VARIANTS, every_rules

LOADER = Loader(None, 0, wait=True)


def share(rules, starts, games):
    """With its standard error."""
    points = [
        south_points(LOADER, new_game(rules, start), seed)
        for seed, start in zip(range(games), itertools.cycle(starts))
    ]
    return f"{statistics.mean(points):.0%} ± {statistics.stdev(points) / games**0.5:.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="by default, every game and every list of starts")
    parser.add_argument("--games", type=int, default=640)
    options = parser.parse_args()
    for rules in options.rules or [r for r in every_rules() if r in VARIANTS or fair_starts(r)]:
        starts = fair_starts(rules)
        fair = share(rules, starts, options.games) if starts else "none"
        print(f"{rules}: classic {share(rules, [None], options.games)}, fair {fair}", flush=True)


if __name__ == "__main__":
    main()
