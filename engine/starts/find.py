"""Find fair starts and add them to the list: `python -m engine.starts.find RULES COUNT`.

Each start is written as soon as it is found, so a run that was stopped can be run again.
"""

import argparse
import itertools
import random
from collections.abc import Collection, Iterator
from pathlib import Path

from engine.errors import RulesError
from engine.game import new_game
from engine.notation import format_position
from engine.position import Position, Side
from engine.rules import Rules
from engine.search.loading import Loader
from engine.starts import PATH, read_starts
from engine.starts.fairness import GAMES, is_fair
from engine.variants import parse_rules

_NEAR_THE_CLASSIC = ("kalah", "togyzkumalak", "mangala")
# So many tries bring up nearly all the positions with two seeds moved.
_TRIES_WITH_TWO = 10_000
_MOST_TRIES = 1_000_000


def find(loader: Loader, rules: Rules, seed: int, known: Collection[str] = ()) -> Iterator[str]:
    """Fair starts other than those `known`."""
    propose = _near_the_classic if rules.name in _NEAR_THE_CLASSIC else _equal_rows
    tried = {*known, format_position(rules.start)}
    for pits in itertools.islice(propose(rules, random.Random(seed)), _MOST_TRIES):
        position = format_position(Position(tuple(pits), (0, 0), Side.SOUTH))
        if min(pits) < 1 or position in tried:
            continue
        tried.add(position)
        if is_fair(loader, new_game(str(rules), position)):
            yield position


def _near_the_classic(rules: Rules, rng: random.Random) -> Iterator[list[int]]:
    for tries in itertools.count():
        pits = list(rules.start.pits)
        for _ in range(2 if tries < _TRIES_WITH_TWO else 3):
            source, target = rng.sample(range(len(pits)), 2)
            pits[source] -= 1
            pits[target] += 1
        yield pits


def _equal_rows(rules: Rules, rng: random.Random) -> Iterator[list[int]]:
    while True:
        drops = rng.choices(range(rules.pits), k=rules.pits * rules.seeds)
        yield 2 * [drops.count(pit) for pit in range(rules.pits)]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine.starts.find", description=__doc__)
    parser.add_argument("rules")
    parser.add_argument("count", type=int, help="how many the list should hold for these rules")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--file", type=Path, default=PATH, help="the package's list by default")
    parser.add_argument("--endgame-mb", type=int, default=90, help="more proves Kalah sooner")
    options = parser.parse_args(arguments)
    try:
        rules = parse_rules(options.rules)
        if rules.name not in GAMES or rules.rounds > 1:
            parser.error(f"Only one round of {', '.join(GAMES)} can be tested for fairness.")
        file = options.file.open("a", encoding="ascii")
    except (RulesError, OSError) as error:
        parser.error(str(error))

    with file:
        known = read_starts(options.file).get(str(rules), ())
        found = find(Loader(None, options.endgame_mb, wait=True), rules, options.seed, known)
        for number in range(len(known), options.count):
            if (position := next(found, None)) is None:
                parser.exit(1, f"{_MOST_TRIES:,} tries gave {number} starts. Try another --seed.\n")
            print(rules, position, file=file, flush=True)
            print(f"{number + 1} of {options.count}: {position}", flush=True)


if __name__ == "__main__":
    main()
