"""SIGKILL under load, 200 times: `python -m benchmarks.crash`."""

import asyncio
import tempfile
from pathlib import Path

from tests.crash import check_whole, kill_once

KILLS = 200


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "crash.db"
        confirmed = sum(kill_once(path, seed) for seed in range(KILLS))
        found = asyncio.run(check_whole(path))
    print(f"{KILLS} kills: all {confirmed} confirmed moves kept, all {found.games} games replay,")
    print(f"and all {found.ratings} ratings equal a recomputation")


if __name__ == "__main__":
    main()
