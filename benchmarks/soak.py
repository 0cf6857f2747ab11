"""A long random run with one fault after another: `python -m benchmarks.soak [first [last]]`.

Each seed is a new server. The tests run a short one.
"""

import argparse
import asyncio
import logging
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from bot.chat.tree import BUTTONS
from tests.soak import soak
from tests.soak.faults import FAULTS

SEEDS, BATCHES = 30, 15


def main(seeds):
    total, failed = Counter(), []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            try:
                total += asyncio.run(soak(Path(folder) / "soak.db", seed, BATCHES))
            except Exception:
                traceback.print_exc()
                failed.append(seed)
        print(f"seed {seed}: {'failed' if seed in failed else 'passed'}", flush=True)

    def count(mark):
        return sum(times for what, times in total.items() if what.startswith(mark))

    print(
        f"{count('/')} commands, {count('[')} presses, "
        f"{sum(total[fault.__name__] for fault in FAULTS)} faults, "
        f"{total['flags checked']} losses on time checked"
    )
    print("never pressed:", *(action for action in BUTTONS if not total[f"[{action}]"]))
    if failed:
        raise SystemExit(f"failed seeds: {failed}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", nargs="?", type=int, help=f"default: seeds 1 to {SEEDS}")
    parser.add_argument("last", nargs="?", type=int, help="default: the first alone")
    asked = parser.parse_args()
    # Warnings are what the faults are meant to cause.
    logging.root.addHandler(logging.NullHandler())
    main(range(asked.first or 1, (asked.last or asked.first or SEEDS) + 1))
