"""Solving Kalah on one core: `python -m benchmarks.solve`.

The yardstick is the `Mancala` program of github.com/LifesLight/CMancala. Neither side has a book,
both have an endgame table to the same number of seeds, and neither is timed while making it.
"""

import argparse
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from engine import new_game
from engine.search import analyse, configure, endgames

ENDGAME_MB = 90
SEEDS = endgames.seeds_within(ENDGAME_MB)
RUNS = 3
DRAWS_SAMPLED = 8
MARGINS = {
    "kalah:seeds=3": 2,
    "kalah:seeds=3,capture=always": 2,
    "kalah:capture=always": 10,
    "kalah": 8,
}


def ours(rules, drawn=None):
    """Seconds for a solve that starts with an empty transposition table."""
    game = new_game(rules, drawn)
    analyse(game, 0.01)
    from engine.search.compiled.searchers import forget

    forget()
    reports = []
    start = perf_counter()
    found = analyse(game, None, progress=reports.append)
    seconds = perf_counter() - start
    assert found.exact and found.margin == (0 if drawn else MARGINS[rules]), found
    cost = f"{seconds:.2f} s, {reports[-1].nodes:,} nodes"
    print(f"{drawn or rules}: {found.margin:+} by {found.best} in {cost}")
    return seconds


def theirs(program, folder):
    command = [program.resolve(), "--api", "--egdb", str(SEEDS)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as peer:

        def ask(line):
            print(line, file=peer.stdin, flush=True)
            return (
                next(reply for reply in peer.stdout if "OK " in reply).partition("OK ")[2].split()
            )

        # The first answer comes once its endgame table is in memory.
        _, board = ask("ROOT 4")
        start = perf_counter()
        _, margin, *_ = ask(f"SOLVE {board}")
        seconds = perf_counter() - start
    assert int(margin) == MARGINS["kalah"]
    print(f"CMancala: {int(margin):+} in {seconds:.2f} s")
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cmancala", type=Path, help="its built program")
    parser.add_argument("--margins", action="store_true", help="check the other known margins")
    parser.add_argument(
        "--draws", type=Path, help="check a sample of these draws of kalah:capture=always"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        configure(cache=Path(folder), endgame_mb=ENDGAME_MB)
        print(f"endgame tables to {SEEDS} seeds, {endgames.boards(SEEDS) / 1e6:.0f} MB")
        if options.margins:
            for rules in MARGINS:
                ours(rules)
            return
        if options.draws:
            lines = options.draws.read_text(encoding="utf-8").splitlines()
            positions = [line for line in lines if line and not line.startswith("#")]
            for position in random.Random(0).sample(positions, min(DRAWS_SAMPLED, len(positions))):
                ours("kalah:capture=always", position)
            return
        we, they = [], []
        for _ in range(RUNS):
            we.append(ours("kalah"))
            if options.cmancala:
                they.append(theirs(options.cmancala, folder))
    print(f"median {median(we):.2f} s")
    if they:
        ratio = median(they) / median(we)
        print(f"CMancala's median {median(they):.2f} s: {ratio:.1f}x")


if __name__ == "__main__":
    main()
