"""The players of `benchmarks.strength`: functions from a game and a seed to the next letters."""

import random
from time import perf_counter

from engine.search import LEVELS, levels
from engine.search.loading import Loader

OPEN_SPIEL = {"kalah": "mancala", "oware": "oware"}


class StoresAlone(Loader):
    """The search as it is with no learned evaluation, which is how release 1 searched."""

    def estimator(self, game, *, to_win):
        return None


LOADER = Loader(None, 90, wait=True)
STORES_ALONE = StoresAlone(None, 90, wait=True)


def level(number, seconds=levels.TURN_SECONDS):
    """`seconds` limits the whole turn of level 6."""
    seconds = seconds if number == LEVELS[-1] else levels.TURN_SECONDS
    return lambda game, seed: "".join(levels.turn(LOADER, game, number, seed, seconds))


def level_6_by_the_move(seconds, loader=LOADER):
    return lambda game, seed: next(levels.turn(loader, game, LEVELS[-1], seed, seconds))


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
