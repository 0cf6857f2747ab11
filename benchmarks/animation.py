"""What a move's GIF costs, in and out of the encoder: `python -m benchmarks.animation`."""

import time
from statistics import median

from benchmarks.render import POSITIONS, positions
from engine import VARIANTS, Game, new_game
from renderer.animations import move_frames
from renderer.gif import encode_gif

TARGET_KB = 100
ENDLESS = ("walak-pussa", "7,6,5,4,3,2,1/7,6,5,4,3,2,1 0-0 s")


def measure(game: Game) -> tuple[float, float, float]:
    """Milliseconds to make the frames and to encode them, and the GIF's kilobytes."""
    start = time.perf_counter()
    frames = list(move_frames(game))
    made = time.perf_counter()
    gif = encode_gif(frames)
    return (made - start) * 1000, (time.perf_counter() - made) * 1000, len(gif) / 1000


def main() -> None:
    print(f"medians of {POSITIONS} moves, after as many to fill the caches")
    print("game         frames ms  encode ms    kB  max ms  max kB")
    for rules in VARIANTS:
        for game in positions(rules, seed=2):
            measure(game)
        making, encoding, sizes = zip(*map(measure, positions(rules, seed=1)), strict=True)
        slowest = max(map(sum, zip(making, encoding, strict=True)))
        verdict = "met" if median(sizes) <= TARGET_KB else "MISSED"
        print(
            f"{rules:12} {median(making):9.1f} {median(encoding):10.1f} {median(sizes):5.0f}"
            f" {slowest:7.0f} {max(sizes):7.0f}"
            + (f"  target {TARGET_KB} kB {verdict}" if rules == "kalah" else "")
        )
    making_ms, encoding_ms, size = measure(new_game(*ENDLESS).play("A"))
    print(f"1,000 laps: {making_ms + encoding_ms:.0f} ms, {size:.0f} kB")


if __name__ == "__main__":
    main()
