"""How long a board takes to draw and encode: `python -m benchmarks.render`.

The yardstick is Pillow's PNG save of the very same palette image at its fastest level of
compression, with no drawing.
"""

import io
import random
import time
from statistics import median

from PIL import Image

from engine import VARIANTS, Game, new_game
from renderer import render_board

POSITIONS = 100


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

    picture = Image.open(io.BytesIO(png))
    picture.load()
    start = time.perf_counter()
    picture.save(io.BytesIO(), "PNG", compress_level=1)
    return ours * 1000, (time.perf_counter() - start) * 1000, len(png) / 1000


def main() -> None:
    print(f"first picture: {measure(new_game())[0]:.0f} ms")
    print(f"medians of {POSITIONS} positions")
    print(f"{'game':12} {'ms':>6} {'Pillow':>7} {'ratio':>6} {'kB':>4} {'max kB':>7}")
    for rules in VARIANTS:
        ours, plain, sizes = zip(*map(measure, positions(rules, seed=1)), strict=True)
        ratio = median(plain) / median(ours)
        print(
            f"{rules:12} {median(ours):6.2f} {median(plain):7.1f} {ratio:5.1f}x"
            f" {median(sizes):4.0f} {max(sizes):7.0f}"
        )


if __name__ == "__main__":
    main()
