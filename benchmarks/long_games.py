"""What ten times the moves cost, under a memory cap: `python -m benchmarks.long_games`.

Each length runs the real bot under simcord in a process of its own. Workers are threads here, so
that one clock and one cap cover their work too. It needs Linux.
"""

import asyncio
import multiprocessing
import pickle
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from bot.computer.rules import coaching
from bot.games.rules import details
from bot.workers import Workers
from engine.records import MAX_MOVES
from engine.search.loading import Loader
from tests.club import open_club
from tests.games import oware_without_captures, store_finished
from tests.screen import answer, text

LENGTHS = (200, 2_000, 20_000)
CAP_MB = 512
# A search takes its set time whatever the game's length, which would hide the growth.
SEARCH_SECONDS = 0.01


async def in_a_thread(_workers, job):
    def run():
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))

    return await asyncio.to_thread(run)


@contextmanager
def timed_steps():
    run, steps = asyncio.Handle._run, []

    def timed(handle):
        began = time.thread_time()
        run(handle)
        steps.append(time.thread_time() - began)

    with mock.patch.object(asyncio.Handle, "_run", timed):
        yield steps


async def costs(club, moves):
    """Return each request's processor seconds, and the longest step of the event loop."""
    table, last = await store_finished(club, "oware", moves), len(moves)
    analysed = "at most" if last > MAX_MOVES else "final lead"
    record = ("game.txt", f'[Rules "oware"] {moves}'.encode())

    def press(custom_id):
        return lambda: club.press_stale(club.alice, table.board, custom_id)

    requests = {
        "/analyse": (lambda: club.slash(club.alice, "analyse", record=record), analysed),
        "replay": (press(f"step:{table.id}:{last - 1}:0"), f"Move {last - 1} of"),
        "study": (press(f"study_game:{table.id}:{last}"), "final lead"),
        "review": (press(f"review:{table.id}"), "Review of game"),
        "film": (press(f"film:{table.id}"), "resigned"),
        "/export": (lambda: club.slash(club.alice, "export", game=table.id), "The record of"),
    }
    seconds = {}
    for name, (request, expected) in requests.items():
        details._recent.clear()
        began = time.process_time()
        with timed_steps() as steps:
            said = text(answer(await request()))
        seconds[name] = time.process_time() - began, max(steps)
        assert expected in said, said
    return seconds


async def play(moves):
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "mancala.db") as club:
            # So that no import is timed.
            await costs(club, moves[:20])
            before = peak_mb()
            return await costs(club, moves), before, peak_mb()


def measure(moves):
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_MB * 2**20, CAP_MB * 2**20))
    with (
        mock.patch.object(Workers, "_on_a_worker", in_a_thread),
        mock.patch.object(Loader, "_compiled", return_value=None),
        mock.patch.multiple(
            coaching, ANALYSIS_SECONDS=SEARCH_SECONDS, REVIEW_SECONDS=SEARCH_SECONDS
        ),
    ):
        return asyncio.run(play(moves))


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    moves, shorter = oware_without_captures(max(LENGTHS)), {}
    for length in LENGTHS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            seconds, before, peak = pool.submit(measure, moves[:length]).result()
        print(f"{length:,} moves: peak memory {peak:.0f} MB, from {before:.0f} MB", flush=True)
        for name, (total, step) in seconds.items():
            ratio = f", {total / shorter[name][0]:.1f} times as much" if shorter else ""
            print(f"  {name:9}{1000 * total:6.0f} ms{ratio}; step {1000 * step:.0f} ms")
        shorter = seconds


if __name__ == "__main__":
    main()
