"""Write the late starts of the long games' duels: `python -m engine.starts.find_late`.

The same options always write the same file.
"""

import argparse
import itertools
import math
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from engine import search
from engine.game import Game, new_game
from engine.position import Side
from engine.search.probes import lead
from engine.starts import LATE_PATH

# How many seeds are still on the board in each game's late starts.
SEEDS_LEFT = {"oware": range(7, 15), "togyzkumalak": range(15, 25), "bestemshe": range(18, 27)}
_DUEL_LEVEL, _TRIAL_GAMES = 3, 2
# How many moves South may need in a trial game. Kalah's duel takes about twenty.
_FEWEST_MOVES, _MOST_MOVES = 8, 32
# A lead is small if it is at most one seed in so many: in the stores now, and at the end.
_SMALL_NOW, _SMALL_AT_THE_END = 12, 8


def find(rules: str) -> Iterator[str]:
    """Yield level positions from late in games of random moves, at most one from each."""
    seen = set()
    for seed in itertools.count():
        start = next(filter(_is_short_and_level, _late_positions(rules, seed)), None)
        if start and start.notation() not in seen:
            seen.add(start.notation())
            yield start.notation()


def play_out(game: Game, seed: int, most_moves: float = math.inf) -> Game:
    """Have the duel's computer play both sides, to the end or until South is past `most_moves`."""
    while not game.is_over and south_moves(game) <= most_moves:
        game = game.play_all(search.choose_turn(game, _DUEL_LEVEL, seed))
    return game


def south_moves(game: Game) -> int:
    return sum(map(str.isupper, game.moves))


def _late_positions(rules: str, seed: int) -> Iterator[Game]:
    """Yield a game's positions with few seeds left, close stores, and a choice for South."""
    game, rng = new_game(rules), random.Random(seed)
    seeds = sum(game.position.places)
    while not game.is_over and sum(game.position.pits) >= SEEDS_LEFT[rules].start:
        is_late = game.turn is Side.SOUTH and sum(game.position.pits) in SEEDS_LEFT[rules]
        if is_late and _gap(game) * _SMALL_NOW <= seeds and len(game.legal_moves()) > 2:
            yield new_game(rules, game.notation())
        game = game.play(rng.choice(game.legal_moves()))


def _is_short_and_level(start: Game) -> bool:
    margins = []
    # Negative seeds, so that the benchmark plays other games than these.
    for seed in range(-_TRIAL_GAMES, 0):
        game = play_out(start, seed, _MOST_MOVES)
        if not _FEWEST_MOVES <= south_moves(game) <= _MOST_MOVES:
            return False
        margins.append(lead(game.position, Side.SOUTH))
    return abs(mean(margins)) * _SMALL_AT_THE_END <= sum(start.position.places)


def _gap(game: Game) -> int:
    return abs(lead(game.position, Side.SOUTH))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine.starts.find_late", description=__doc__)
    parser.add_argument("--count", type=int, default=32, help="how many for each game")
    parser.add_argument("--file", type=Path, default=LATE_PATH, help="the package's by default")
    options = parser.parse_args(arguments)
    lines = [f"# Rules and position. Written by `{parser.prog}`."]
    for rules in SEEDS_LEFT:
        for position in itertools.islice(find(rules), options.count):
            lines.append(f"{rules} {position}")
            print(lines[-1], flush=True)
    options.file.write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
