"""How well the computer plays: `python -m benchmarks.strength ladder|mcts|perfect`.

A player is a function from a game and a seed to its next letters. Sides alternate, and a draw is
half a point.
"""

import argparse
import itertools
import random
from time import perf_counter

from engine import VARIANTS, Side, new_game
from engine.search import LEVELS, levels
from engine.search.loading import Loader

LOADER = Loader(None, 90, wait=True)
OPEN_SPIEL = {"kalah": "mancala", "oware": "oware"}


def level(number, seconds=levels.TURN_SECONDS):
    """`seconds` limits the whole turn of level 6."""
    seconds = seconds if number == LEVELS[-1] else levels.TURN_SECONDS
    return lambda game, seed: "".join(levels.turn(LOADER, game, number, seed, seconds))


def level_6_by_the_move(seconds):
    return lambda game, seed: next(levels.turn(LOADER, game, LEVELS[-1], seed, seconds))


def at_random(game, seed):
    return random.Random(f"{seed} {game.moves}").choice(game.legal_moves())


def mcts(rules, seconds):
    """OpenSpiel's C++ MCTS with its solver, one random rollout a leaf, and `seconds` a move."""
    import pyspiel

    theirs = pyspiel.load_game(OPEN_SPIEL[rules])

    def action(letter):
        index = ord(letter.upper()) - ord("A")
        return index if rules == "oware" else index + (1 if letter.isupper() else 8)

    def player(game, seed):
        state = theirs.new_initial_state()
        for letter in game.moves:
            state.apply_action(action(letter))
        letters = {action(letter): letter for letter in game.legal_moves()}
        assert sorted(letters) == sorted(state.legal_actions()), game
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(
            theirs, rollouts, 2**0.5, 10**9, 1000, True, seed, False, max_wall_clock_time=seconds
        )
        return letters[bot.step(state)]

    return player


class Timed:
    def __init__(self, player):
        self.player, self.seconds, self.moves, self.longest = player, 0, 0, 0

    def __call__(self, game, seed):
        start = perf_counter()
        letters = self.player(game, seed)
        seconds = perf_counter() - start
        self.seconds, self.moves = self.seconds + seconds, self.moves + len(letters)
        self.longest = max(self.longest, seconds)
        return letters

    def __str__(self):
        return f"{1000 * self.seconds / self.moves:.0f} ms a move"


def opened(rules, moves, seed):
    game = new_game(rules)
    for _ in range(moves):
        game = game.play(at_random(game, seed))
    return game


def south_margin(game, south, north, seed):
    from engine.search.compiled.searchers import forget

    # Level 6 must not learn from the games before.
    forget()
    while not game.is_over:
        game = game.play_all((south if game.turn is Side.SOUTH else north)(game, seed))
    return game.position.stores[Side.SOUTH] - game.position.stores[Side.NORTH]


def share(rules, player, opponent, options):
    points = 0
    for seed in range(options.games):
        game = opened(rules, options.opening, seed // 2)
        if seed % 2:
            margin = -south_margin(game, opponent, player, seed)
        else:
            margin = south_margin(game, player, opponent, seed)
        points += (margin > 0) + (margin == 0) / 2
    return points / options.games


def ladder(options):
    """Each level against the one below. Target: 60% at Kalah and Oware, 50% elsewhere."""
    for rules in options.rules or VARIANTS:
        print(f"{rules}, {options.games} games:", end="", flush=True)
        for lower, upper in itertools.pairwise(LEVELS):
            won = share(rules, level(upper, options.seconds), level(lower), options)
            print(f"  {upper} v {lower} {won:.0%}", end="", flush=True)
        print()


def against_mcts(options):
    """Both have the same limit for each move. Target: 85%."""
    for rules in options.rules or OPEN_SPIEL:
        we, they = Timed(level_6_by_the_move(options.seconds)), Timed(mcts(rules, options.seconds))
        won = share(rules, we, they, options)
        print(f"{rules}, {options.games} games: {won:.1%}; level 6 {we}, MCTS {they}", flush=True)


def perfect(options):
    """Level 6 with its full time, as South in Kalah. Target: 8 or more in every game."""
    south = Timed(level(6))
    opponents = {"random": at_random} | {f"level {number}": level(number) for number in LEVELS}
    for name, north in opponents.items():
        margins = [south_margin(new_game(), south, north, seed) for seed in range(options.games)]
        print(f"{name}: {sorted(margins)}", flush=True)
    print(f"longest turn {south.longest:.2f} s")


def main():
    matches = {"ladder": ladder, "mcts": against_mcts, "perfect": perfect}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", choices=matches)
    parser.add_argument("rules", nargs="*")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.05, help="the time of level 6")
    parser.add_argument(
        "--opening", type=int, default=0, help="random first moves, played from both sides"
    )
    options = parser.parse_args()
    LOADER.deadline(new_game().rules, 0)  # Compile and load before any game.
    matches[options.match](options)


if __name__ == "__main__":
    main()
