"""What a move's GIF costs beside a still of the same position: `python -m benchmarks.animation`."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks.render import POSITIONS, positions
from engine import VARIANTS, Game, new_game
from renderer import render_board, render_move
from renderer.animations import move_frames
from renderer.gif import encode_gif

TARGET_RATIO, TARGET_KB = 5, 400
ENDLESS = ("walak-pussa", "7,6,5,4,3,2,1/7,6,5,4,3,2,1 0-0 s")


def timed(work: Callable[[], bytes]) -> tuple[float, float]:
    """Milliseconds and kilobytes."""
    start = time.perf_counter()
    size = len(work())
    return (time.perf_counter() - start) * 1000, size / 1000


def measure(game: Game) -> tuple[float, float, float, float]:
    """Milliseconds of the still, the GIF and the encoding of its first frame; its kilobytes."""
    still, _ = timed(lambda: render_board(game))
    ms, size = timed(lambda: render_move(game))
    first = next(move_frames(game))
    return still, ms, timed(lambda: encode_gif([first]))[0], size


def main() -> None:
    print(f"medians of {POSITIONS} moves; targets: {TARGET_RATIO}x a still, {TARGET_KB} kB")
    print("game         still ms  GIF ms  frame 1 ms  ratio    kB  max ms  max kB")
    for rules in VARIANTS:
        stills, times, firsts, sizes = zip(*map(measure, positions(rules, seed=1)), strict=True)
        ratio = median(times) / median(stills)
        verdict = "met" if ratio <= TARGET_RATIO and median(sizes) <= TARGET_KB else "MISSED"
        print(
            f"{rules:12} {median(stills):8.2f} {median(times):7.1f} {median(firsts):11.1f}"
            f" {ratio:5.1f}x {median(sizes):5.0f} {max(times):7.0f} {max(sizes):7.0f}  {verdict}"
        )
    _, ms, _, size = measure(new_game(*ENDLESS).play("A"))
    print(f"1,000 laps: {ms:.0f} ms, {size:.0f} kB")


if __name__ == "__main__":
    main()
