"""Train a game's evaluation by self-play: `python -m engine.search.train oware`."""

import argparse
from pathlib import Path
from time import process_time

from engine.errors import RulesError
from engine.search import evaluations
from engine.variants import parse_rules

_REPORTS = 20


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", help="a game, such as oware or kalah:capture=always")
    parser.add_argument("--games", type=int, default=300_000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--out", type=Path, help="default: the file that the search reads")
    options = parser.parse_args(arguments)
    try:
        rules = parse_rules(options.rules)
    except RulesError as error:
        parser.error(str(error))
    out = options.out or evaluations.path_of(rules)
    if rules.rounds > 1:
        parser.error("An evaluation values a single round. Leave out rounds.")
    if options.games < 1 or options.seed < 0:
        parser.error("Give --games of 1 or more, and a --seed of 0 or more.")
    if out.is_dir() or not out.parent.is_dir():
        parser.error(f"{out} cannot be written. Give --out a file in a folder that exists.")

    import numpy as np

    from engine.search.compiled.parts import encode_rules
    from engine.search.compiled.training import train

    if encode_rules(rules) is None:
        parser.error(f"{rules} has a rule with no twin in engine/search/compiled. Add one first.")
    reported = 0
    for played, error_in_seeds, weights in train(rules, options.games, options.seed):
        if (step := played * _REPORTS // options.games) > reported:
            reported = step
            print(f"{played:,} games, off by {error_in_seeds:.2f} seeds, {process_time():.0f} s")
        if played == options.games:
            with out.open("wb") as file:
                np.save(file, weights)
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
