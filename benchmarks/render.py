"""How long a board takes to draw and encode: `python -m benchmarks.render`.

The yardstick is Pillow's default PNG save of the very same pixels as RGB, with no drawing.
"""

import io
import random
import time
from statistics import median

from PIL import Image

from engine import VARIANTS, Game, new_game
from renderer import render_board

POSITIONS = 100
TARGET_RATIO, TARGET_KB = 15, 130


def positions(rules: str, seed: int) -> list[Game]:
    """Distinct positions from random play."""
    rng = random.Random(seed)
    found: dict[str, Game] = {}
    game = new_game(rules)
    while len(found) < POSITIONS:
        if game.is_over:
            game = new_game(rules)
        game = game.play(rng.choice(game.legal_moves()))
        found[game.notation()] = game
    return list(found.values())


def measure(game: Game) -> tuple[float, float, float]:
    """Our milliseconds, the yardstick's milliseconds, and our kilobytes."""
    start = time.perf_counter()
    png = render_board(game)
    ours = time.perf_counter() - start

    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.info.clear()
    start = time.perf_counter()
    picture.save(io.BytesIO(), "PNG")
    return ours * 1000, (time.perf_counter() - start) * 1000, len(png) / 1000


def main() -> None:
    print(f"first picture: {measure(new_game())[0]:.0f} ms")
    print(f"medians of {POSITIONS} positions; targets: {TARGET_RATIO}x, {TARGET_KB} kB")
    print(f"{'game':12} {'ms':>6} {'RGB ms':>7} {'ratio':>6} {'kB':>4} {'max kB':>7}")
    for rules in VARIANTS:
        ours, plain, sizes = zip(*map(measure, positions(rules, seed=1)), strict=True)
        ratio = median(plain) / median(ours)
        verdict = "met" if ratio >= TARGET_RATIO and max(sizes) <= TARGET_KB else "MISSED"
        print(
            f"{rules:12} {median(ours):6.2f} {median(plain):7.1f} {ratio:5.1f}x"
            f" {median(sizes):4.0f} {max(sizes):7.0f}  {verdict}"
        )


if __name__ == "__main__":
    main()
